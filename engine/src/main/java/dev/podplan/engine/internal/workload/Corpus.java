package dev.podplan.engine.internal.workload;

import java.util.Optional;

/**
 * The amount of a job that is given as tokens or examples. Unlike a number of steps, it is the same work at any batch.
 *
 * @param sequences over all epochs; for DPO, pairs of them
 * @param batchRule empty where the job has one batch, whatever the size of the cluster
 */
public record Corpus(double sequences, Optional<BatchRule> batchRule) {
    /** Keeps a quotient that is whole but for rounding from gaining a step. */
    private static final double ROUNDING = 1e-6;

    /** A last, partly filled step counts whole. */
    public long steps(int globalBatch) {
        return Math.max(1, (long) Math.ceil(sequences / globalBatch - ROUNDING));
    }
}
