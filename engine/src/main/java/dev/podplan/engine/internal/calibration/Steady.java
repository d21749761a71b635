package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.units.Percentiles;
import java.util.Arrays;

/**
 * The steady part of a series of times, in the order they were logged.
 *
 * @param warmUp how many leading values were left out
 * @param usual the mean without the slowest tenth, which holds the saves and evaluations
 * @param late the median of the last third
 * @param scatter the standard deviation as a share of the median, taken from the quartiles so that saves do not count
 */
public record Steady(
        int count, int warmUp, double median, double mean, double usual, double early, double late, double scatter) {
    /** A leading value this much slower than the later half is warm-up. */
    private static final double WARM_UP_EXCESS = 1.05;

    private static final int MAX_WARM_UP = 100;
    /** The distance between a normal distribution's quartiles, in standard deviations. */
    private static final double QUARTILE_SPAN = 1.349;

    /** A cold series starts at the run's first step, which is never typical. */
    public static Steady of(double[] times, boolean cold) {
        double later = Percentiles.of(Arrays.copyOfRange(times, times.length / 2, times.length), 50);
        int warmUp = cold && times.length > 1 ? 1 : 0;
        while (warmUp < Math.min(MAX_WARM_UP, times.length - 1) && times[warmUp] > WARM_UP_EXCESS * later) {
            warmUp++;
        }
        double[] steady = Arrays.copyOfRange(times, warmUp, times.length);
        int count = steady.length;
        int third = (count + 2) / 3;
        double median = Percentiles.of(steady, 50);
        return new Steady(
                count,
                warmUp,
                median,
                Arrays.stream(steady).average().orElseThrow(),
                Arrays.stream(steady)
                        .sorted()
                        .limit(Math.max(1, count * 9L / 10))
                        .average()
                        .orElseThrow(),
                Percentiles.of(Arrays.copyOfRange(steady, 0, third), 50),
                Percentiles.of(Arrays.copyOfRange(steady, count - third, count), 50),
                (Percentiles.of(steady, 75) - Percentiles.of(steady, 25)) / QUARTILE_SPAN / median);
    }
}
