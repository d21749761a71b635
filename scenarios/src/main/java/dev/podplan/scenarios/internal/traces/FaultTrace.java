package dev.podplan.scenarios.internal.traces;

/**
 * When faults began on a fleet.
 *
 * @param startSeconds from the trace's zero, in order; faults that began together repeat a time
 */
public record FaultTrace(double[] startSeconds, double lengthSeconds) {}
