package dev.podplan.reports.internal.html;

import java.util.List;

/** How one series or kind of span looks. Colour never stands alone: a marker, dashes or a texture go with it. */
record Ink(int number) {
    static final String TEXT = "#1c2530";
    static final String MUTED = "#566270";
    static final String GRID = "#e4e8ec";
    static final String PAPER = "#ffffff";
    static final String HIGHLIGHT = "#d55e00";

    /** Okabe and Ito, "Color Universal Design" (2008), with a grey and three of Paul Tol's muted colours for its yellow. */
    private static final List<String> COLOURS = List.of(
            "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#6b7480", "#332288", "#999933",
            "#882255");

    private static final List<String> DASHES = List.of("", "7 3", "2 3", "9 3 2 3");
    private static final List<String> TEXTURES =
            List.of("", "M-1 1l2-2M0 6l6-6M5 7l2-2", "M2.5 3h1", "M-1 5l2 2M0 0l6 6M5-1l2 2", "M0 3h6");

    /** Paths around the origin: circle, square, triangle, diamond, triangle pointing down, cross. */
    private static final List<String> MARKERS = List.of(
            "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0z",
            "m-4-4h8v8h-8z",
            "m0-5.5l5.5 9.5h-11z",
            "m0-5.5l5.5 5.5-5.5 5.5-5.5-5.5z",
            "m0 5.5l5.5-9.5h-11z",
            "m-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z");

    static final String STAR = "m0-10l2.9 6.3 6.6.6-5 4.6 1.4 6.6-5.9-3.4-5.9 3.4 1.4-6.6-5-4.6 6.6-.6z";

    String colour() {
        return COLOURS.get(number % COLOURS.size());
    }

    String marker() {
        return MARKERS.get(number % MARKERS.size());
    }

    Drawing.Pen pen() {
        return new Drawing.Pen(colour(), "2", DASHES.get(number % DASHES.size()));
    }

    /** A path in a tile of 6 pixels; empty for a solid fill. */
    String texture() {
        return TEXTURES.get((number + number / COLOURS.size()) % TEXTURES.size());
    }
}
