package dev.podplan.engine.internal.workload;

/** How much of the forward pass is repeated in the backward pass instead of being kept. */
public enum Recompute {
    NONE,
    SELECTIVE,
    FULL
}
