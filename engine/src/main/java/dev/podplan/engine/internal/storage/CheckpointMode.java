package dev.podplan.engine.internal.storage;

/** How a checkpoint is written. */
public enum CheckpointMode {
    /** Gathered and written by one rank while the rest wait. */
    FULL,
    /** Every rank writes its part while training waits. */
    SHARDED,
    /** A short stall, then a write in the background; one at a time. */
    ASYNC,
    /** To host memory often, and from there to storage now and then. */
    TIERED;

    /** Whether training goes on while the checkpoint is written. */
    public boolean inBackground() {
        return this == ASYNC || this == TIERED;
    }
}
