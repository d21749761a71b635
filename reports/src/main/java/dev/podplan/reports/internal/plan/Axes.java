package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Chart;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/** The axes of a plan's charts, and the signed amounts that go with them. */
final class Axes {
    private Axes() {}

    /** Hours or days, whichever reads better for a span. */
    record Clock(double hoursPerUnit, String unit) {
        static Clock covering(double hours) {
            return hours < 72 ? new Clock(1, "hours") : new Clock(24, "days");
        }

        double at(double hours) {
            return hours / hoursPerUnit;
        }

        Chart.Axis axis(String label, Chart.Scale scale) {
            return new Chart.Axis(label + ", " + unit, scale, value -> Format.significant(value, 6));
        }
    }

    /** Short ticks such as $250k, unless the values lie too close for those to tell them apart. */
    static Chart.Axis dollars(String label, Chart.Scale scale, DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        boolean close = scale == Chart.Scale.LINEAR && range.getMax() - range.getMin() < 0.1 * Math.abs(range.getMax());
        return new Chart.Axis(
                label + ", US dollars", scale, usd -> close ? Format.dollars(usd) : Format.compactDollars(usd));
    }

    static Chart.Axis percent(String label) {
        return new Chart.Axis(label, Chart.Scale.FROM_ZERO, share -> Format.significant(100 * share, 3) + "%");
    }

    /** To three digits, since a change is an estimate. */
    static String moreDollars(double usd) {
        return (usd >= 0.5 ? "+" : "") + Format.about(usd);
    }

    static String moreHours(double hours) {
        return Math.abs(hours * Seconds.HOUR) < 1 ? "0" : (hours > 0 ? "+" : "") + Format.hours(hours);
    }
}
