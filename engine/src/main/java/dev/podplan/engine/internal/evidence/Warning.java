package dev.podplan.engine.internal.evidence;

/** Something to know before acting on a result. Programs match on the {@code code}, such as {@code exact-step-time}. */
public record Warning(String code, String message) {}
