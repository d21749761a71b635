package dev.podplan.reports.internal.html;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The range of an axis and the round values that mark it. */
record Ruler(double low, double high, boolean log, List<Double> ticks) {
    private static final double[] DECIMAL = {1, 2, 5, 10};
    private static final double[] HOURS = {1, 2, 3, 6, 12, 24, 48, 72, 120, 240};

    /**
     * A ruler that holds all the values, which must be finite and at least one.
     *
     * @param fits whether ticks leave room for their labels
     */
    static Ruler of(Chart.Axis axis, double[] values, Predicate<Ruler> fits) {
        double low = Arrays.stream(values).min().orElseThrow();
        double high = Arrays.stream(values).max().orElseThrow();
        Predicate<Ruler> readable = fits.and(ruler ->
                ruler.ticks().stream().map(axis.tick()::apply).distinct().count()
                        == ruler.ticks().size());
        if (axis.scale() == Chart.Scale.LOG && low > 0 && high / low >= 4 && Double.isFinite(high / low)) {
            return logarithmic(values, low, high, readable);
        }
        if (axis.scale() == Chart.Scale.FROM_ZERO) {
            low = Math.min(0, low);
            high = Math.max(0, high);
        }
        if (high - low <= Math.abs(high) * 1e-9) {
            double margin = high == 0 ? 1 : Math.abs(high) / 10;
            low -= high == 0 ? 0 : margin;
            high += margin;
        }
        return linear(axis, low, high, Arrays.stream(values).allMatch(value -> value == Math.rint(value)), readable);
    }

    /** How far along the ruler the value lies, from 0 to 1. */
    double share(double value) {
        return log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    }

    /** The least distance between two ticks, as a share of the ruler. */
    double spacing() {
        return IntStream.range(1, ticks.size())
                .mapToDouble(i -> share(ticks.get(i)) - share(ticks.get(i - 1)))
                .min()
                .orElse(1);
    }

    private static Ruler linear(Chart.Axis axis, double low, double high, boolean whole, Predicate<Ruler> readable) {
        boolean hours = axis.label().toLowerCase(Locale.ROOT).matches("(?s)(?!.*(per |-)hour).*\\bhours\\b.*");
        double step = stepAtLeast(Math.max((high - low) / 10, whole ? 1 : 0), hours);
        while (true) {
            Ruler ruler = stepped(low, high, step);
            if (readable.test(ruler)) {
                return ruler;
            }
            if (step > Math.max(Math.abs(low), Math.abs(high)) * 2) {
                return new Ruler(low, high, false, List.of(low));
            }
            step = stepAtLeast(step * 1.01, hours);
        }
    }

    private static double stepAtLeast(double least, boolean hours) {
        boolean clock = hours && least >= 1 && least <= HOURS[HOURS.length - 1];
        double unit = clock ? 1 : Math.pow(10, Math.floor(Math.log10(least)));
        return Arrays.stream(clock ? HOURS : DECIMAL)
                .map(factor -> factor * unit)
                .filter(step -> step >= least)
                .findFirst()
                .orElse(10 * unit);
    }

    private static Ruler stepped(double low, double high, double step) {
        long first = (long) Math.floor(low / step + 1e-9);
        long last = Math.max(first + 1, (long) Math.ceil(high / step - 1e-9));
        // An end that would be mostly empty stops short of its tick.
        boolean trims = last - first > 3;
        double from = trims && low - first * step > step / 2 ? low - step / 5 : first * step;
        double to = trims && last * step - high > step / 2 ? high + step / 5 : last * step;
        List<Double> ticks = LongStream.rangeClosed(first, last)
                .filter(i -> i * step >= from && i * step <= to)
                .mapToObj(i -> rounded(i * step))
                .toList();
        return new Ruler(from, to, false, ticks);
    }

    private static Ruler logarithmic(double[] values, double least, double most, Predicate<Ruler> readable) {
        double margin = Math.pow(most / least, 0.04);
        double low = least / margin;
        double high = most * margin;
        // Node counts double, and read best on powers of two.
        boolean binary = Arrays.stream(values).allMatch(value -> value == Math.scalb(1.0, Math.getExponent(value)));
        if (!binary) {
            for (double[] factors :
                    List.of(new double[] {1, 2, 3, 5, 7}, new double[] {1, 2, 5}, new double[] {1, 3})) {
                Ruler ruler = powers(low, high, 10, factors);
                if (readable.test(ruler) && ruler.ticks().size() <= 10) {
                    return ruler;
                }
            }
        }
        for (int stride = 1; ; stride++) {
            Ruler ruler = powers(low, high, Math.pow(binary ? 2 : 10, stride), new double[] {1});
            if (readable.test(ruler) || ruler.ticks().size() <= 1) {
                return ruler;
            }
        }
    }

    private static Ruler powers(double low, double high, double base, double[] factors) {
        List<Double> ticks = new ArrayList<>();
        for (int power = (int) Math.floor(Math.log(low) / Math.log(base)); Math.pow(base, power) <= high; power++) {
            for (double factor : factors) {
                double tick = factor * Math.pow(base, power);
                if (tick >= low && tick <= high) {
                    ticks.add(rounded(tick));
                }
            }
        }
        return new Ruler(low, high, true, ticks);
    }

    /** Without the noise that makes 3 times 0.1 differ from 0.3. */
    private static double rounded(double value) {
        return Double.parseDouble(Format.significant(value, 14));
    }
}
