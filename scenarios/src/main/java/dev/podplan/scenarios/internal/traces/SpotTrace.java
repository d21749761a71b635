package dev.podplan.scenarios.internal.traces;

import java.util.List;

/**
 * How many spot nodes could be had over time.
 *
 * @param changes in order, the first at 0; each holds until the next, and the last until the end
 */
public record SpotTrace(List<Change> changes, double lengthSeconds) {
    public record Change(double seconds, int nodes) {}
}
