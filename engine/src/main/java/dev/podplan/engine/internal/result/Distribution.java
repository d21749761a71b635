package dev.podplan.engine.internal.result;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * One figure over all simulated runs.
 *
 * @param stdError of the mean: the simulation's noise, which more runs reduce
 * @param lines means that add up to the mean; a line that does not apply is absent
 */
public record Distribution<L extends Enum<L>>(
        double mean, double stdError, double p10, double p50, double p90, Map<L, Double> lines) {

    public Distribution {
        lines = Collections.unmodifiableMap(new TreeMap<>(lines));
    }

    public double line(L line) {
        return lines.getOrDefault(line, 0.0);
    }
}
