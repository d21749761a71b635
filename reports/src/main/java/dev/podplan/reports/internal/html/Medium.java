package dev.podplan.reports.internal.html;

/** Where a chart is shown. Each gets its own layout, since a drawing scaled down to a phone cannot be read. */
enum Medium {
    DESKTOP(760, 270),
    PHONE(358, 220),
    FILE(760, 300);

    final int width;
    final int plotHeight;

    Medium(int width, int plotHeight) {
        this.width = width;
        this.plotHeight = plotHeight;
    }
}
