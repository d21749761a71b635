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
 * @param corpus empty where the amount is given in steps, and without a model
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
        Optional<Informant> informant,
        Optional<Corpus> corpus) {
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

        /** The same point of a job that was {@code before} and is now {@code after}. What ran does not change. */
        Measurement carried(Workload before, Workload after) {
            return new Measurement(
                    nodes,
                    stepSeconds,
                    instance,
                    Optional.of(workload.orElse(before)).filter(ran -> !ran.equals(after)),
                    layouts);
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
                Optional.empty(),
                Optional.empty());
    }

    public static Training of(long steps, Optional<Corpus> corpus, Recipe recipe, List<Measurement> measured) {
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
                Optional.empty(),
                corpus);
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
                informant,
                corpus);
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
                Optional.empty(),
                corpus);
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
                informant,
                corpus);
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
                Optional.of(other),
                corpus);
    }

    /** The same job with more or fewer steps of its present batch. */
    public Training withSteps(long count) {
        return with(count, corpus.map(given -> new Corpus((double) count * globalBatch(), given.batchRule())));
    }

    /** The job with the amount that it has elsewhere, where its batch may be another. */
    public Training asLongAs(Training other) {
        return batchRule().isPresent()
                ? with(other.corpus.orElseThrow().steps(globalBatch()), other.corpus)
                : withSteps(other.steps);
    }

    /** The job without its amount, which has no bearing on its speed. */
    public Training oneStep() {
        return with(1, Optional.empty());
    }

    /** Empty where the job has one batch on every size of cluster. */
    public Optional<BatchRule> batchRule() {
        return corpus.flatMap(Corpus::batchRule);
    }

    /** The same tokens, with a batch that follows the size by this rule. The job must have a model. */
    public Training following(BatchRule rule) {
        double sequences = corpus.map(Corpus::sequences).orElse((double) steps * globalBatch());
        return with(steps, Optional.of(new Corpus(sequences, Optional.of(rule))));
    }

    /**
     * The job as it runs on a cluster of this size: with the batch that its rule gives there, and the steps that its
     * amount then makes. 100B tokens in sequences of 8,192 are 23,842 steps of 512 on 8 nodes, and 25,432 steps of 480
     * on 12. Measurements stay with the batch that they were made at.
     */
    public Training on(int nodes, Instance instance) {
        return batchRule()
                .map(rule -> rule.on(nodes, instance.gpus()))
                .filter(batch -> batch != globalBatch())
                .map(this::withGlobalBatch)
                .orElse(this);
    }

    /** Of a job that has a model. */
    public int globalBatch() {
        return recipe.orElseThrow().workload().globalBatch();
    }

    private Training withGlobalBatch(int batch) {
        Recipe given = recipe.orElseThrow();
        Workload workload = given.workload().withGlobalBatch(batch);
        return new Training(
                corpus.orElseThrow().steps(batch),
                OptionalDouble.of(workload.tokensPerStep()),
                checkpointSize,
                weightsSize,
                canSaveAsync,
                measured.stream()
                        .map(point -> point.carried(given.workload(), workload))
                        .toList(),
                Optional.of(new Recipe(workload, given.layouts(), given.constants(), given.pilot(), given.warnings())),
                Map.of(),
                informant,
                corpus);
    }

    private Training with(long count, Optional<Corpus> amount) {
        return new Training(
                count,
                tokensPerStep,
                checkpointSize,
                weightsSize,
                canSaveAsync,
                measured,
                recipe,
                predicted,
                informant,
                amount);
    }
}
