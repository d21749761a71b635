package dev.podplan.engine.internal.workload;

/** What lives in host memory. */
public enum Offload {
    NONE,
    /** The optimizer, which then runs on the CPU. */
    OPTIMIZER,
    /** Also the weights. */
    ALL
}
