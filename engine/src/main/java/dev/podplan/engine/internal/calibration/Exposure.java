package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.units.Uncertain;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Interruptions counted over a stretch of work.
 *
 * @param certain interruptions known to be faults
 * @param doubtful those that may as well have been somebody's doing
 */
public record Exposure(double nodeDays, long certain, long doubtful) {
    public static final Exposure NONE = new Exposure(0, 0, 0);

    private static final int GRID = 20_000;
    /** The grid spans this many units of log rate on each side of the prior's median. */
    private static final double REACH = 12;

    public Exposure plus(Exposure other) {
        return new Exposure(nodeDays + other.nodeDays, certain + other.certain, doubtful + other.doubtful);
    }

    /**
     * Interruptions per 1000 node-days, by Bayes' rule from a log-normal prior and a Poisson count. The low end takes
     * no doubtful interruption for a fault, and the high end takes them all.
     */
    public Uncertain rate(Uncertain prior) {
        return Uncertain.range(quantile(prior, certain, 0.1), quantile(prior, certain + doubtful, 0.9));
    }

    private double quantile(Uncertain prior, long count, double share) {
        double centre = Math.log(prior.median());
        double sigma = Math.log(prior.p90() / prior.p10()) / (2 * Uncertain.Z90);
        double[] logRates = IntStream.rangeClosed(0, GRID)
                .mapToDouble(i -> centre + REACH * (2.0 * i / GRID - 1))
                .toArray();
        double[] logDensity = Arrays.stream(logRates)
                .map(x -> count * x - Math.exp(x) * nodeDays / 1000 - Math.pow((x - centre) / sigma, 2) / 2)
                .toArray();
        double peak = Arrays.stream(logDensity).max().orElseThrow();
        double[] weights =
                Arrays.stream(logDensity).map(d -> Math.exp(d - peak)).toArray();
        double left = share * Arrays.stream(weights).sum();
        int at = 0;
        while (at < GRID && left > weights[at]) {
            left -= weights[at++];
        }
        return Math.exp(logRates[at]);
    }
}
