package dev.podplan.engine.internal.backtest;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/**
 * The size of some errors, as shares. Percentiles follow the spreadsheet rule.
 *
 * @param bias the median of the signed errors
 */
public record Score(int count, double median, double p90, double bias) {
    /** Empty where there are no errors to score. */
    public static Optional<Score> of(Stream<Double> errors) {
        double[] signed = errors.mapToDouble(Double::doubleValue).toArray();
        if (signed.length == 0) {
            return Optional.empty();
        }
        double[] sizes = Arrays.stream(signed).map(Math::abs).toArray();
        Percentile percentile = new Percentile().withEstimationType(Percentile.EstimationType.R_7);
        return Optional.of(new Score(
                sizes.length,
                percentile.evaluate(sizes, 50),
                percentile.evaluate(sizes, 90),
                percentile.evaluate(signed, 50)));
    }
}
