package dev.podplan.engine.internal.scenario;

/** A site that the scenario lists but that cannot be used, such as {@code p4d}, and why. */
public record Exclusion(String what, String key, String reason) {}
