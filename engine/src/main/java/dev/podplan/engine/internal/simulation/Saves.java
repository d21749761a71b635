package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.units.Uncertain;

/**
 * When a job saves, and what that takes.
 *
 * @param durableEvery the steps between saves that reach storage: a multiple of {@code every}, and more only if tiered
 * @param writeSeconds the whole write to storage
 */
public record Saves(
        CheckpointMode mode,
        long every,
        long durableEvery,
        Uncertain writeSeconds,
        Uncertain loadSeconds,
        Checkpointing.Background background) {
    public Saves withEvery(long steps, long durableSteps) {
        return new Saves(mode, steps, durableSteps, writeSeconds, loadSeconds, background);
    }

    public Saves withTimes(Uncertain write, Uncertain load) {
        return new Saves(mode, every, durableEvery, write, load, background);
    }

    /**
     * The training time that one save costs. The slowdown during a background write is charged as part of the stall,
     * which moves neither the next save nor the moment at which this one is durable.
     */
    public double stall(double write, double blocked, double slowdown) {
        return switch (mode) {
            case FULL, SHARDED -> write;
            case ASYNC -> blocked + slowdown * write;
            case TIERED -> blocked + slowdown * write * (double) every / (double) durableEvery;
        };
    }

    /** How long after its stall a save is on storage. */
    public double lag(double write, double slowdown) {
        return switch (mode) {
            case FULL, SHARDED -> 0;
            case ASYNC -> (1 - slowdown) * write;
            case TIERED -> write;
        };
    }

    /** How long a save blocks before its background write. */
    public Uncertain blockedSeconds() {
        return mode == CheckpointMode.TIERED ? background.memorySeconds() : background.stallSeconds();
    }
}
