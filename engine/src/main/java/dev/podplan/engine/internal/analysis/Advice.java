package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.simulation.Difference;
import java.util.List;

/**
 * A change that would save money, from a simulation of both ways on the same draws.
 *
 * @param settings the {@code KEY=VALUE} pairs that make the change
 */
public record Advice(String change, List<String> settings, Difference difference) {
    public double savesUsd() {
        return -difference.costUsd().mean();
    }
}
