package dev.podplan.engine.internal.workload;

/** What the data-parallel GPUs split between them. */
public enum Sharding {
    /** Nothing: DDP. */
    NONE,
    /** The optimizer state. */
    ZERO1,
    /** Also the gradients. */
    ZERO2,
    /** Also the weights: FSDP's full shard. */
    ZERO3,
    /** As ZeRO-3 within groups of GPUs, each of which holds a whole copy. */
    HSDP;

    public boolean splitsGradients() {
        return this == ZERO2 || splitsWeights();
    }

    public boolean splitsWeights() {
        return this == ZERO3 || this == HSDP;
    }
}
