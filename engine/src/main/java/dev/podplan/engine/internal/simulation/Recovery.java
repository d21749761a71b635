package dev.podplan.engine.internal.simulation;

/** What a job does about a failure. */
public enum Recovery {
    /** Waits for its nodes, then starts again from the last save. */
    RESTART,
    /** Goes on without one data-parallel replica until the new node arrives. */
    ELASTIC,
    /** Takes the state from a healthy replica, and loses only the step under way. */
    CHECKPOINTLESS
}
