package dev.podplan.reports.internal.html;

import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Chart.Mark;
import dev.podplan.reports.internal.document.Chart.Point;
import dev.podplan.reports.internal.document.Chart.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out points, lines and columns on two axes. */
final class PlotLayout {
    /** Above this many points a line shows no markers, though each point keeps its tip. */
    private static final int MOST_MARKERS = 30;

    /** The first series' colour, so pale that the grid shows through. */
    private static final String BAND_FILL = new Ink(0).colour() + "2e";

    private final Canvas canvas;
    private final Chart.Plot plot;
    private final List<Series> series;
    private final List<Chart.Rule> levels;

    PlotLayout(Canvas canvas, Chart.Plot plot) {
        this.canvas = canvas;
        this.plot = plot;
        this.series = plot.series().stream()
                .map(one -> new Series(
                        one.name(),
                        one.mark(),
                        one.points().stream()
                                .filter(point -> Double.isFinite(point.x()) && Double.isFinite(point.y()))
                                .toList()))
                .filter(one -> !one.points().isEmpty())
                .toList();
        this.levels = plot.rules().stream()
                .filter(rule -> !rule.onX() && Double.isFinite(rule.value()))
                .sorted(Comparator.comparingDouble(Chart.Rule::value).reversed())
                .toList();
    }

    double draw(double start) {
        if (series.isEmpty()) {
            return canvas.nothing(start);
        }
        double height = canvas.medium.plotHeight;
        Ruler y = Ruler.of(plot.y(), heights(), trial -> trial.spacing() * height >= 30);
        double left = canvas.left + Math.min(120, HorizontalAxis.widestTick(plot.y(), y)) + 8;
        double right = canvas.right - 12;
        HorizontalAxis x = new HorizontalAxis(canvas, plot.x(), reaches(), plot.rules(), left, right);

        String label = plot.y().label() + (y.log() && !plot.y().label().contains("log") ? " (log scale)" : "");
        double top = canvas.paragraph(label, canvas.left, legend(start), right - canvas.left, "start", Ink.TEXT)
                + Math.max(12, x.headroom() + 2);
        double bottom = top + height;
        DoubleUnaryOperator atY = value -> bottom - y.share(value) * height;

        x.drawGrid(top, bottom);
        for (double tick : y.ticks()) {
            double level = atY.applyAsDouble(tick);
            canvas.line(left, level, right, level, HorizontalAxis.GRID);
            canvas.text(plot.y().tick().apply(tick), left - 8, level + 4, "end", Ink.MUTED);
        }
        double end = x.drawScale(bottom);
        double base = y.log() ? bottom : atY.applyAsDouble(0);
        forEach(Mark.BAND, (one, unused) -> band(one, x, atY));
        forEach(Mark.COLUMNS, (one, ink) -> columns(one, ink, x, atY, base));
        x.drawRules(top, bottom);
        drawLevels(x, atY, left, right, top);
        forEach(Mark.DOTS, (one, ink) -> markers(one, ink.marker(), ink.colour(), x, atY));
        forEach(Mark.LINE, (one, ink) -> line(one, ink, x, atY));
        forEach(
                Mark.HIGHLIGHT,
                (one, ink) -> markers(one, Ink.STAR, ink.number() == 0 ? Ink.HIGHLIGHT : ink.colour(), x, atY));
        return end;
    }

    /** Highlights are numbered apart from the other series, since they have a colour of their own. */
    private void forEach(Mark mark, BiConsumer<Series, Ink> action) {
        int number = 0;
        for (Series one : series) {
            if (one.mark() == mark) {
                action.accept(one, new Ink(number));
            }
            number += (one.mark() == Mark.HIGHLIGHT) == (mark == Mark.HIGHLIGHT) ? 1 : 0;
        }
    }

    private double legend(double top) {
        List<Canvas.Key> keys = new ArrayList<>();
        for (Mark mark : Mark.values()) {
            forEach(mark, (one, ink) -> keys.add(new Canvas.Key(one.name(), (x, y) -> sample(mark, ink, x, y))));
        }
        keys.removeIf(key -> key.name().isEmpty());
        return series.size() > 1 ? canvas.legend(keys, top + 3) : top;
    }

    private void sample(Mark mark, Ink ink, double x, double y) {
        switch (mark) {
            case COLUMNS -> canvas.box(x - 8, y - 6, 16, 12, columnFill(ink), "");
            case BAND -> canvas.box(x - 8, y - 6, 16, 12, BAND_FILL, "");
            case HIGHLIGHT -> canvas.marker(Ink.STAR, x, y, ink.number() == 0 ? Ink.HIGHLIGHT : ink.colour(), "");
            case DOTS -> canvas.marker(ink.marker(), x, y, ink.colour(), "");
            case LINE -> {
                canvas.line(x - 10, y, x + 10, y, ink.pen());
                canvas.marker(ink.marker(), x, y, ink.colour(), "");
            }
        }
    }

    private double[] heights() {
        boolean standing =
                plot.y().scale() != Chart.Scale.LOG && series.stream().anyMatch(one -> one.mark() == Mark.COLUMNS);
        return Stream.of(
                        points().mapToDouble(Point::y),
                        levels.stream().mapToDouble(Chart.Rule::value),
                        standing ? DoubleStream.of(0) : DoubleStream.empty())
                .flatMapToDouble(values -> values)
                .toArray();
    }

    /** Every x that must be in sight, the edges of columns included. */
    private DoubleStream reaches() {
        return series.stream().flatMapToDouble(one -> {
            double half =
                    one.mark() == Mark.COLUMNS && plot.x().scale() != Chart.Scale.LOG ? pitch(one, x -> x, 0) / 2 : 0;
            return one.points().stream().flatMapToDouble(point -> DoubleStream.of(point.x() - half, point.x() + half));
        });
    }

    private Stream<Point> points() {
        return series.stream().flatMap(one -> one.points().stream());
    }

    /** The least distance between two of the series' columns. */
    private static double pitch(Series one, DoubleUnaryOperator position, double ifAlone) {
        double[] at = one.points().stream()
                .mapToDouble(Point::x)
                .map(position)
                .distinct()
                .sorted()
                .toArray();
        return IntStream.range(1, at.length)
                .mapToDouble(i -> at[i] - at[i - 1])
                .min()
                .orElse(ifAlone);
    }

    private void columns(Series one, Ink ink, HorizontalAxis x, DoubleUnaryOperator atY, double base) {
        double width = Math.max(1, pitch(one, x::at, 24) - 1);
        for (Point point : one.points()) {
            double level = atY.applyAsDouble(point.y());
            double height = Math.max(point.y() == 0 ? 0 : 1, Math.abs(base - level));
            canvas.box(
                    x.at(point.x()) - width / 2,
                    level <= base ? base - height : base,
                    width,
                    height,
                    columnFill(ink),
                    point.tip());
        }
    }

    /** Pale, so that rules show across the columns, and one histogram through another. */
    private static String columnFill(Ink ink) {
        return ink.colour() + "8c";
    }

    private void band(Series one, HorizontalAxis x, DoubleUnaryOperator atY) {
        canvas.area(
                one.points().stream()
                        .map(point -> Canvas.point(x.at(point.x()), atY.applyAsDouble(point.y())))
                        .collect(Collectors.joining("L", "M", "z")),
                BAND_FILL,
                one.name());
    }

    private void line(Series one, Ink ink, HorizontalAxis x, DoubleUnaryOperator atY) {
        canvas.path(
                one.points().stream()
                        .sorted(Comparator.comparingDouble(Point::x))
                        .map(point -> Canvas.point(x.at(point.x()), atY.applyAsDouble(point.y())))
                        .collect(Collectors.joining("L", "M", "")),
                ink.pen());
        markers(one, ink.marker(), one.points().size() > MOST_MARKERS ? "transparent" : ink.colour(), x, atY);
    }

    private void markers(Series one, String marker, String colour, HorizontalAxis x, DoubleUnaryOperator atY) {
        one.points()
                .forEach(point ->
                        canvas.marker(marker, x.at(point.x()), atY.applyAsDouble(point.y()), colour, point.tip()));
    }

    /** A label stands above its rule, or below where that is taken, at the end where it hides the fewest points. */
    private void drawLevels(HorizontalAxis x, DoubleUnaryOperator atY, double left, double right, double top) {
        levels.forEach(rule -> canvas.line(
                left, atY.applyAsDouble(rule.value()), right, atY.applyAsDouble(rule.value()), HorizontalAxis.RULE));
        double free = top;
        for (Chart.Rule rule : levels) {
            double level = atY.applyAsDouble(rule.value());
            double y = level - Canvas.LINE >= free ? level - Canvas.LINE : Math.max(free, level + 1);
            String label = Canvas.shortened(rule.label(), right - left - 8);
            double width = Canvas.width(label) + 4;
            double from = Stream.of(right - width, left + 2, (left + right - width) / 2)
                    .min(Comparator.comparingLong(edge -> points().filter(
                                    point -> Math.abs(x.at(point.x()) - edge - width / 2) < width / 2 + 10
                                            && Math.abs(atY.applyAsDouble(point.y()) - y - 8) < 20)
                            .count()))
                    .orElseThrow();
            canvas.tag(label, from, y);
            free = y + Canvas.LINE;
        }
    }
}
