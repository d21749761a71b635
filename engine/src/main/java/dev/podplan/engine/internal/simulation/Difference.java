package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import java.util.Map;

/** How a second plan differs from a first on the same draws: second minus first, run by run. */
public record Difference(Estimate costUsd, Estimate hours, Map<CostLine, Estimate> costLines) {
    /** A mean with its standard error. */
    public record Estimate(double mean, double stdError) {
        private static final double Z975 = 1.96;

        /** Half the width of the 95% interval. */
        public double margin() {
            return Z975 * stdError;
        }

        /** Whether the 95% interval leaves out zero, and the difference is more than rounding. */
        public boolean real() {
            return Math.abs(mean) > Math.max(margin(), 1e-6);
        }
    }
}
