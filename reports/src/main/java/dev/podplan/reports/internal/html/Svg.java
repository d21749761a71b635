package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Chart;

/** A chart as an SVG file of its own. */
public final class Svg {
    private Svg() {}

    public static String render(Chart chart) {
        return Html.filled("drawing.jte", Drawing.of(chart, Medium.FILE, 0));
    }
}
