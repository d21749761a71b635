package dev.podplan.engine.internal.units;

import java.util.stream.IntStream;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** Percentiles by the spreadsheet rule, so that a reader can repeat them there. */
public final class Percentiles {
    private Percentiles() {}

    /** For a percent above 0, up to 100. The values need not be sorted. */
    public static double of(double[] values, double percent) {
        return new Percentile()
                .withEstimationType(Percentile.EstimationType.R_7)
                .evaluate(values, percent);
    }

    /** The standard normal score below which this share lies: 1.28 for 90%. */
    public static double normalScore(double share) {
        return Math.sqrt(2) * Erf.erfInv(2 * share - 1);
    }

    /** The standard normal scores at the middles of so many equally likely slices, ascending. */
    public static double[] normalScores(int slices) {
        return IntStream.range(0, slices)
                .mapToDouble(i -> Math.sqrt(2) * Erf.erfInv((2 * i + 1.0) / slices - 1))
                .toArray();
    }
}
