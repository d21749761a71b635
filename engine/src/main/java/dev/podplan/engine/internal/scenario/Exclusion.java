package dev.podplan.engine.internal.scenario;

/** Something that the search left out, such as {@code 4 nodes}, and why. */
public record Exclusion(String what, String key, String reason) {}
