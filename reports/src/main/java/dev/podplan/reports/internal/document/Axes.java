package dev.podplan.reports.internal.document;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/** The axes that charts share, and the signed amounts that go with them. */
public final class Axes {
    private Axes() {}

    /** Hours or days, whichever reads better for a span. */
    public record Clock(double hoursPerUnit, String unit) {
        public static final Clock DAYS = new Clock(24, "days");

        public static Clock covering(double hours) {
            return hours < 72 ? new Clock(1, "hours") : DAYS;
        }

        public double at(double hours) {
            return hours / hoursPerUnit;
        }

        public Chart.Axis axis(String label, Chart.Scale scale) {
            return new Chart.Axis(label + ", " + unit, scale, value -> Format.significant(value, 6));
        }
    }

    /** Short ticks such as $250k, unless the values lie too close for those to tell them apart. */
    public static Chart.Axis dollars(String label, Chart.Scale scale, DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        boolean close = scale == Chart.Scale.LINEAR && range.getMax() - range.getMin() < 0.1 * Math.abs(range.getMax());
        return new Chart.Axis(
                label + ", US dollars", scale, usd -> close ? Format.dollars(usd) : Format.compactDollars(usd));
    }

    public static Chart.Axis dollars(String label, Chart.Scale scale) {
        return new Chart.Axis(label + ", US dollars", scale, Format::compactDollars);
    }

    public static Chart.Axis percent(String label) {
        return new Chart.Axis(label, Chart.Scale.FROM_ZERO, share -> Format.significant(100 * share, 3) + "%");
    }

    /** To three digits, since a change is an estimate. */
    public static String moreDollars(double usd) {
        return (usd >= 0.5 ? "+" : "") + Format.about(usd);
    }

    public static String moreHours(double hours) {
        return Math.abs(hours * Seconds.HOUR) < 1 ? "0" : (hours > 0 ? "+" : "") + Format.hours(hours);
    }
}
