package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.format.TextWidth;
import dev.podplan.reports.internal.html.Drawing.Pen;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** Collects the shapes of one drawing. Methods that take a {@code top} return the bottom of what they drew. */
final class Canvas {
    static final double LINE = 16;

    /** Pixels for a character of 12-pixel type. Fonts differ, so it errs wide. */
    private static final double CHARACTER = 6.7;

    private static final double SWATCH = 24;

    final Medium medium;
    final double left;
    final double right;

    private final String id;
    private final List<Drawing.Shape> shapes = new ArrayList<>();
    private final Set<Ink> patterns = new LinkedHashSet<>();

    /** An entry of the legend, whose sample is drawn around the point it is given. */
    record Key(String name, BiConsumer<Double, Double> sample) {}

    Canvas(String id, Medium medium) {
        this.id = id;
        this.medium = medium;
        this.left = medium == Medium.FILE ? 16 : 1;
        this.right = medium.width - left;
    }

    static double width(String text) {
        long broad = text.chars().filter(c -> "%MW".indexOf(c) >= 0).count();
        return (TextWidth.of(text) + 0.6 * (double) broad) * CHARACTER;
    }

    static List<String> wrapped(String text, double width) {
        return TextWidth.wrap(text, Math.max(2, (int) (width / CHARACTER + 1e-6)));
    }

    static String shortened(String text, double width) {
        List<String> lines = wrapped(text, width);
        return lines.size() == 1
                ? lines.get(0)
                : wrapped(text, width - 2 * CHARACTER).get(0) + "\u2026";
    }

    static String point(double x, double y) {
        return pixels(x) + " " + pixels(y);
    }

    void text(String text, double x, double baseline, String anchor, String colour) {
        shapes.add(new Drawing.Text(TextWidth.printable(text), pixels(x), pixels(baseline), anchor, colour, false));
    }

    double paragraph(String text, double x, double top, double width, String anchor, String colour) {
        double bottom = top;
        for (String line : text.isEmpty() ? List.<String>of() : wrapped(text, width)) {
            text(line, x, bottom + 12, anchor, colour);
            bottom += LINE;
        }
        return bottom;
    }

    /** Bold text on a patch of paper, to be read over whatever lies there. */
    void tag(String text, double x, double top) {
        box(x, top + 1, width(text) + 4, LINE - 2, Ink.PAPER + "d9", "");
        shapes.add(new Drawing.Text(text, pixels(x + 2 + width(text) / 2), pixels(top + 12), "middle", Ink.TEXT, true));
    }

    double heading(String title) {
        double bottom = 12;
        for (String line : wrapped(title, right - left)) {
            shapes.add(new Drawing.Text(line, pixels(left), pixels(bottom + 12), "start", Ink.TEXT, true));
            bottom += LINE;
        }
        return bottom + 8;
    }

    void path(String path, Pen pen) {
        shapes.add(new Drawing.Outline(path, "none", pen, ""));
    }

    void area(String path, String fill, String tip) {
        shapes.add(new Drawing.Outline(path, fill, Pen.NONE, TextWidth.printable(tip)));
    }

    void line(double x1, double y1, double x2, double y2, Pen pen) {
        path("M" + point(x1, y1) + "L" + point(x2, y2), pen);
    }

    void box(double x, double y, double width, double height, String fill, String tip) {
        String path = "M" + point(x, y) + "h" + pixels(width) + "v" + pixels(height) + "H" + pixels(x) + "z";
        shapes.add(new Drawing.Outline(path, fill, Pen.NONE, TextWidth.printable(tip)));
    }

    void marker(String marker, double x, double y, String colour, String tip) {
        Pen rim = colour.equals("transparent") ? Pen.NONE : new Pen(Ink.PAPER, "0.8", "");
        shapes.add(new Drawing.Outline("M" + point(x, y) + marker, colour, rim, TextWidth.printable(tip)));
    }

    String fill(Ink ink) {
        if (ink.texture().isEmpty()) {
            return ink.colour();
        }
        patterns.add(ink);
        return "url(#" + id + "-" + ink.number() + ")";
    }

    double legend(List<Key> keys, double top) {
        double x = left;
        double y = top;
        for (Key key : keys) {
            List<String> lines = wrapped(key.name(), right - left - SWATCH);
            if (x > left && x + SWATCH + width(key.name()) > right) {
                x = left;
                y += LINE + 4;
            }
            key.sample().accept(x + 10, y + 8);
            paragraph(key.name(), x + SWATCH, y, right - left - SWATCH, "start", Ink.TEXT);
            x += SWATCH + width(key.name()) + 14;
            y += (lines.size() - 1) * LINE;
        }
        return keys.isEmpty() ? top : y + LINE + 10;
    }

    double nothing(double top) {
        text("Nothing to show", left, top + 20, "start", Ink.MUTED);
        return top + 28;
    }

    Drawing finish(String title, double bottom) {
        int height = (int) Math.ceil(bottom + left + 2);
        return new Drawing(id, TextWidth.printable(title), medium, height, List.copyOf(patterns), List.copyOf(shapes));
    }

    private static String pixels(double value) {
        long tenths = Math.round(value * 10);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }
}
