package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.units.Uncertain;

/**
 * How far a long run's average step strays from a pilot's, as shares.
 *
 * @param faster at the P10
 * @param slower at the P90
 * @param stepNoise the least scatter assumed between steps, since a few rows cannot show their own
 */
public record Drift(double faster, double slower, double stepNoise) {
    /** The range for a long run, as multiples of the pilot's median. Stalls and a late slowdown raise its high end. */
    public Uncertain around(Steady steady) {
        double sampling = Uncertain.Z90 * Math.max(stepNoise, steady.scatter()) / Math.sqrt(steady.count());
        double worst = Math.max(steady.median(), Math.max(steady.usual(), steady.late())) / steady.median();
        return Uncertain.range(Math.exp(-Math.hypot(faster, sampling)), worst * (1 + Math.hypot(slower, sampling)));
    }

    /** The range for a long run whose pilot's step is only known to lie between two times. */
    public Uncertain between(double low, double high) {
        return Uncertain.range(low * (1 - faster), high * (1 + slower));
    }
}
