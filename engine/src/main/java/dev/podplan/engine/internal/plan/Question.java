package dev.podplan.engine.internal.plan;

/** The three ways to ask about one scenario. */
public enum Question {
    PLAN,
    SIMULATE,
    RESERVE
}
