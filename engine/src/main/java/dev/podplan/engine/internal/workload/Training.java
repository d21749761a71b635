package dev.podplan.engine.internal.workload;

import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The work of one training job, apart from where it runs.
 *
 * @param tokensPerStep empty for a job given by steps and measurements alone
 * @param checkpointSize what a resumable checkpoint holds; empty without a model
 * @param weightsSize the trained weights alone in 16 bits; empty without a model
 * @param canSaveAsync whether the framework can write a checkpoint in the background
 */
public record Training(
        long steps,
        OptionalDouble tokensPerStep,
        Optional<DataSize> checkpointSize,
        Optional<DataSize> weightsSize,
        boolean canSaveAsync,
        List<Measurement> measured) {

    /** A step time seen at one node count. */
    public record Measurement(int nodes, Uncertain stepSeconds) {}

    /** A job known by its measurements alone. */
    public static Training ofMeasured(long steps, List<Measurement> measured) {
        return new Training(steps, OptionalDouble.empty(), Optional.empty(), Optional.empty(), true, measured);
    }

    /** The same job with more or fewer steps. */
    public Training withSteps(long count) {
        return new Training(count, tokensPerStep, checkpointSize, weightsSize, canSaveAsync, measured);
    }
}
