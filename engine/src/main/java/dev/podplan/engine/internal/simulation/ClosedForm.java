package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Uncertain;

/**
 * Exact results for Poisson failures that strike during work, saves and restarts but not during downtime (Daly 2006;
 * Bougeret et al. 2011). All times are in seconds.
 *
 * @param hazard interruptions a second, the inverse of the job's MTBF
 * @param start a restart and its load
 */
public record ClosedForm(double hazard, double start, double downtime) {
    private static final double HERMITE_NODE = Math.sqrt(3);

    /** By three-point Gauss-Hermite quadrature. */
    public static double mean(Uncertain value) {
        return value.isExact()
                ? value.median()
                : (4 * value.median() + value.at(HERMITE_NODE) + value.at(-HERMITE_NODE)) / 6;
    }

    /** The mean time to get this much work and its save done: {@code exp(R/M) (M + D) (exp((w + C)/M) - 1)}. */
    public double expected(double workAndSave) {
        return hazard == 0
                ? workAndSave
                : Math.exp(start * hazard) * (1 / hazard + downtime) * Math.expm1(workAndSave * hazard);
    }

    /** The work between saves that wastes least: the root of {@code (1 - w/M) exp((w + C)/M) = 1}. */
    public double bestWork(double save) {
        double c = save * hazard;
        if (c == 0) {
            return hazard == 0 ? Double.POSITIVE_INFINITY : 0;
        }
        // Newton's method on y - 1 + exp(-y) = c, where w/M = 1 - exp(-y). It is convex, and this start lies above the
        // root.
        double y = c + Math.sqrt(2 * c);
        for (int i = 0; i < 5; i++) {
            y -= (y + Math.expm1(-y) - c) / -Math.expm1(-y);
        }
        return -Math.expm1(-y) / hazard;
    }
}
