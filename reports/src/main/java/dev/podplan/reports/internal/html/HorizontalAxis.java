package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.html.Drawing.Pen;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/** The x axis of a plot or of bars, with the rules that stand on it. */
final class HorizontalAxis {
    static final Pen GRID = new Pen(Ink.GRID, "1", "");
    static final Pen RULE = new Pen(Ink.TEXT, "1.2", "5 3");

    private final Canvas canvas;
    private final Chart.Axis axis;
    private final double left;
    private final double right;
    private final Ruler ruler;
    private final List<Flag> flags = new ArrayList<>();

    /** A rule's label, in the first lane above the chart that has room for it. */
    private record Flag(String label, double value, double left, int lane) {
        double right() {
            return left + Canvas.width(label) + 10;
        }
    }

    HorizontalAxis(
            Canvas canvas, Chart.Axis axis, DoubleStream values, List<Chart.Rule> rules, double left, double right) {
        this.canvas = canvas;
        this.axis = axis;
        this.left = left;
        this.right = right;
        List<Chart.Rule> upright = rules.stream()
                .filter(rule -> rule.onX() && Double.isFinite(rule.value()))
                .sorted(Comparator.comparingDouble(Chart.Rule::value))
                .toList();
        this.ruler = Ruler.of(
                axis,
                DoubleStream.concat(values, upright.stream().mapToDouble(Chart.Rule::value))
                        .toArray(),
                trial -> trial.spacing() * (right - left) >= Math.max(34, 1.3 * widestTick(axis, trial) + 8));
        upright.forEach(this::place);
    }

    static double widestTick(Chart.Axis axis, Ruler ruler) {
        return ruler.ticks().stream()
                .mapToDouble(tick -> Canvas.width(axis.tick().apply(tick)))
                .max()
                .orElse(0);
    }

    double at(double value) {
        return left + ruler.share(value) * (right - left);
    }

    /** The room that the rules' labels need above the chart. */
    double headroom() {
        return flags.stream().mapToInt(flag -> flag.lane() + 1).max().orElse(0) * Canvas.LINE;
    }

    void drawGrid(double top, double bottom) {
        ruler.ticks().forEach(tick -> canvas.line(at(tick), top, at(tick), bottom, GRID));
    }

    /** Draws the scale under the chart, and returns its bottom. */
    double drawScale(double top) {
        Pen pen = new Pen(Ink.MUTED, "1", "");
        canvas.line(left, top, right, top, pen);
        for (double tick : ruler.ticks()) {
            String label = axis.tick().apply(tick);
            double half = Canvas.width(label) / 2 + 3;
            canvas.line(at(tick), top, at(tick), top + 4, pen);
            canvas.text(
                    label,
                    Math.max(half, Math.min(canvas.medium.width - half, at(tick))),
                    top + 18,
                    "middle",
                    Ink.MUTED);
        }
        String label = axis.label() + (ruler.log() && !axis.label().contains("log") ? " (log scale)" : "");
        return canvas.paragraph(label, (left + right) / 2, top + 25, right - left, "middle", Ink.TEXT);
    }

    void drawRules(double top, double bottom) {
        flags.forEach(
                flag -> canvas.line(at(flag.value()), top - flag.lane() * Canvas.LINE, at(flag.value()), bottom, RULE));
        flags.forEach(flag -> canvas.tag(flag.label(), flag.left(), top - (flag.lane() + 1) * Canvas.LINE));
    }

    private void place(Chart.Rule rule) {
        String label = Canvas.shortened(rule.label(), canvas.right - canvas.left - 4);
        double width = Canvas.width(label) + 4;
        // Clear of the y axis's labels, where there is room.
        double wanted = Math.max(left - 4, at(rule.value()) - width / 2);
        double from = Math.max(canvas.left, Math.min(canvas.right - width, wanted));
        for (int lane = 0; ; lane++) {
            Flag flag = new Flag(label, rule.value(), from, lane);
            if (flags.stream()
                    .noneMatch(other -> other.lane() == flag.lane()
                            && other.left() < flag.right()
                            && flag.left() < other.right())) {
                flags.add(flag);
                return;
            }
        }
    }
}
