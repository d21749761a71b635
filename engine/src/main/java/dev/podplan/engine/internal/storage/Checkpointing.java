package dev.podplan.engine.internal.storage;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;

/**
 * What a scenario says about one job's checkpoints. Sizes and times that it leaves out follow from the model and the
 * storage.
 *
 * @param saveSeconds the whole write to storage, which in the background modes does not block
 * @param durableEvery for tiered saves, how often one is copied to storage
 */
public record Checkpointing(
        Choice<Interval> every,
        List<CheckpointMode> modes,
        int keep,
        Optional<Uncertain> sizeBytes,
        Optional<Uncertain> saveSeconds,
        Optional<Uncertain> loadSeconds,
        Background background,
        Optional<Interval> durableEvery) {

    /**
     * The costs of the modes that write in the background.
     *
     * @param stallSeconds how long the state takes to copy off the GPUs, which is all that an async save blocks
     * @param slowdown the share of throughput lost while a write is under way
     * @param memorySeconds how long a tiered save to host memory blocks, and a load from it takes
     */
    public record Background(Uncertain stallSeconds, Uncertain slowdown, Uncertain memorySeconds) {
        public static final Background NONE =
                new Background(Uncertain.exactly(0), Uncertain.exactly(0), Uncertain.exactly(0));
    }

    public Checkpointing with(Choice<Interval> interval, List<CheckpointMode> allowed) {
        return new Checkpointing(
                interval, allowed, keep, sizeBytes, saveSeconds, loadSeconds, background, durableEvery);
    }
}
