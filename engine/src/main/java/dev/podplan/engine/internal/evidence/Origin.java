package dev.podplan.engine.internal.evidence;

/** Where a value came from. */
public enum Origin {
    STATED,
    MEASURED,
    QUOTED,
    DEFAULT,
    ESTIMATED,
    /** A decision that the scenario left open and the search made. */
    CHOSEN
}
