package dev.podplan.engine.internal.result;

/** The three ways to ask about one scenario. */
public enum Question {
    PLAN,
    SIMULATE,
    RESERVE
}
