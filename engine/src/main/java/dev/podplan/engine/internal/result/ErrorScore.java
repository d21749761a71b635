package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.units.Percentiles;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The size of some errors, as shares. Percentiles follow the spreadsheet rule.
 *
 * @param bias the median of the signed errors
 */
public record ErrorScore(int count, double median, double p90, double bias) {
    /** Empty where there are no errors to score. */
    public static Optional<ErrorScore> of(Stream<Double> errors) {
        double[] signed = errors.mapToDouble(Double::doubleValue).toArray();
        if (signed.length == 0) {
            return Optional.empty();
        }
        double[] sizes = Arrays.stream(signed).map(Math::abs).toArray();
        return Optional.of(new ErrorScore(
                sizes.length, Percentiles.of(sizes, 50), Percentiles.of(sizes, 90), Percentiles.of(signed, 50)));
    }
}
