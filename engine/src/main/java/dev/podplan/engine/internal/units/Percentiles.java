package dev.podplan.engine.internal.units;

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
}
