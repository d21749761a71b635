package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Chart;

/** The axes that the charts of what-ifs share. */
final class Axes {
    private Axes() {}

    static Chart.Axis dollars(String label, Chart.Scale scale) {
        return new Chart.Axis(label + " (US dollars)", scale, Format::compactDollars);
    }

    static Chart.Axis days(String label, Chart.Scale scale) {
        return new Chart.Axis(label + " (days)", scale, Format::number);
    }

    static double days(double hours) {
        return hours * Seconds.HOUR / Seconds.DAY;
    }
}
