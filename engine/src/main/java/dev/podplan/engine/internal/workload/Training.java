package dev.podplan.engine.internal.workload;

import dev.podplan.engine.internal.calibration.PilotLimits;
import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The work of one training job, apart from where it runs.
 *
 * @param tokensPerStep empty for a job given by steps and measurements alone
 * @param checkpointSize what a resumable checkpoint holds; empty without a model
 * @param weightsSize the trained weights alone in 16 bits; empty without a model
 * @param canSaveAsync whether the framework can write a checkpoint in the background
 * @param recipe empty without a model
 * @param predicted the step times that a saved plan was approved on, by node count, which stand in for the model's
 * @param informant the measured job that stands in for measurements of its own
 */
public record Training(
        long steps,
        OptionalDouble tokensPerStep,
        Optional<DataSize> checkpointSize,
        Optional<DataSize> weightsSize,
        boolean canSaveAsync,
        List<Measurement> measured,
        Optional<Recipe> recipe,
        Map<Integer, Uncertain> predicted,
        Optional<Informant> informant) {
    /**
     * A step time seen at one node count.
     *
     * @param instance empty for whichever the job runs on
     * @param workload what ran, where that is not the job as it now stands
     * @param layouts what is known of the layout that ran
     */
    public record Measurement(
            int nodes,
            Uncertain stepSeconds,
            Optional<Instance> instance,
            Optional<Workload> workload,
            LayoutChoices layouts) {
        public Measurement(int nodes, Uncertain stepSeconds) {
            this(nodes, stepSeconds, Optional.empty(), Optional.empty(), LayoutChoices.OPEN);
        }

        public boolean ranOn(Instance type) {
            return instance.map(ran -> ran.name().equals(type.name())).orElse(true);
        }

        /** The same point of this job, for use with another. */
        Measurement naming(Workload job) {
            return new Measurement(nodes, stepSeconds, instance, Optional.of(workload.orElse(job)), layouts);
        }

        /** Whether what ran was this job, but perhaps with another batch. */
        public boolean ran(Workload job) {
            return workload.map(ran -> ran.withGlobalBatch(job.globalBatch()).equals(job))
                    .orElse(true);
        }
    }

    /**
     * All that the throughput model needs to know of a job.
     *
     * @param warnings about the job itself, wherever it runs
     */
    public record Recipe(
            Workload workload, LayoutChoices layouts, Constants constants, PilotLimits pilot, List<Warning> warnings) {
        public Recipe withSplit(int tp, int pp) {
            return new Recipe(workload, layouts.withSplit(Choice.of(tp), Choice.of(pp)), constants, pilot, warnings);
        }

        public Recipe withConstants(Constants other) {
            return new Recipe(workload, layouts, other, pilot, warnings);
        }
    }

    /** A job whose speed is not modelled. */
    public Training(
            long steps,
            OptionalDouble tokensPerStep,
            Optional<DataSize> checkpointSize,
            Optional<DataSize> weightsSize,
            boolean canSaveAsync,
            List<Measurement> measured) {
        this(
                steps,
                tokensPerStep,
                checkpointSize,
                weightsSize,
                canSaveAsync,
                measured,
                Optional.empty(),
                Map.of(),
                Optional.empty());
    }

    public static Training of(long steps, Recipe recipe, List<Measurement> measured) {
        Workload workload = recipe.workload();
        return new Training(
                steps,
                OptionalDouble.of(workload.tokensPerStep()),
                Optional.of(workload.checkpointSize()),
                Optional.of(workload.weightsSize()),
                workload.software().framework().canSaveAsync(),
                measured,
                Optional.of(recipe),
                Map.of(),
                Optional.empty());
    }

    public Training withPredicted(Map<Integer, Uncertain> stepSeconds) {
        return new Training(
                steps,
                tokensPerStep,
                checkpointSize,
                weightsSize,
                canSaveAsync,
                measured,
                recipe,
                stepSeconds,
                informant);
    }

    /** The job as it would stand after a pilot, with this as all that is known of its speed. */
    public Training measuredAt(int nodes, Uncertain stepSeconds) {
        return new Training(
                steps,
                tokensPerStep,
                checkpointSize,
                weightsSize,
                canSaveAsync,
                List.of(new Measurement(nodes, stepSeconds)),
                recipe,
                Map.of(),
                Optional.empty());
    }

    public Training withRecipe(Recipe other) {
        return new Training(
                steps,
                tokensPerStep,
                checkpointSize,
                weightsSize,
                canSaveAsync,
                measured,
                Optional.of(other),
                predicted,
                informant);
    }

    public Training informedBy(Informant other) {
        return new Training(
                steps,
                tokensPerStep,
                checkpointSize,
                weightsSize,
                canSaveAsync,
                measured,
                recipe,
                predicted,
                Optional.of(other));
    }

    /** The same job with more or fewer steps. */
    public Training withSteps(long count) {
        return new Training(
                count,
                tokensPerStep,
                checkpointSize,
                weightsSize,
                canSaveAsync,
                measured,
                recipe,
                predicted,
                informant);
    }
}
