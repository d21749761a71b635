package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The charts of a sweep: lines along a key that is a number, or else bars. */
final class SweepCharts {
    private static final int MOST_LINES = 8;
    private static final int MOST_BARS = 40;

    /** Values that span this factor get a logarithmic axis. */
    private static final double WIDE = 16;

    private final SweepResult sweep;

    /** The key along the x axis: of those that are numbers, the one with most values. */
    private final Optional<Integer> along;

    /** A figure to chart: {@code value} is on the axis's scale. */
    private record Measure(
            String title,
            Function<Chart.Scale, Chart.Axis> axis,
            ToDoubleFunction<Figures> value,
            Function<Figures, String> words) {}

    SweepCharts(SweepResult sweep) {
        this.sweep = sweep;
        this.along = IntStream.range(0, sweep.keys().size())
                .boxed()
                .filter(key -> sweep.keys().get(key).amounts().size() > 1)
                .max(Comparator.comparingInt(
                        key -> sweep.keys().get(key).values().size()));
    }

    List<Block> blocks() {
        if (runnable().findAny().isEmpty()) {
            return List.of();
        }
        return Stream.of(
                        new Measure(
                                "Mean cost",
                                scale -> Axes.dollars("Mean cost", scale),
                                figures -> figures.meanCost(),
                                figures -> Format.about(figures.meanCost())),
                        new Measure(
                                "Time to finish",
                                scale -> Axes.Clock.DAYS.axis("Mean time", scale),
                                figures -> Axes.Clock.DAYS.at(figures.meanHours()),
                                figures -> Format.hours(figures.meanHours())))
                .<Block>map(measure ->
                        new Block.Figure(along.map(key -> lines(measure, key)).orElseGet(() -> bars(measure))))
                .toList();
    }

    private Chart lines(Measure measure, int key) {
        SweepResult.SweptKey x = sweep.keys().get(key);
        Function<Stream<SweepResult.Point>, List<Chart.Point>> marks = points -> points.map(point -> new Chart.Point(
                        x.amounts().get(point.place().get(key)),
                        measure.value().applyAsDouble(point.figures().orElseThrow()),
                        tip(point, measure)))
                .sorted(Comparator.comparingDouble(Chart.Point::x))
                .toList();
        List<Chart.Series> series = new ArrayList<>();
        // Points that miss a limit stand apart from the lines, unless all do.
        boolean anyFine = sweep.cheapestPoint().isPresent();
        Predicate<SweepResult.Point> onLine = point -> !anyFine || point.status() == SweepResult.Status.OK;
        Predicate<SweepResult.Point> drawn = point -> true;
        String title = measure.title() + " by " + x.key();
        if (sweep.keys().size() == 1) {
            series.add(new Chart.Series(
                    measure.title(), Chart.Mark.LINE, marks.apply(runnable().filter(onLine))));
        } else {
            SweepResult.SweptKey other = sweep.keys().get(1 - key);
            int every = (other.values().size() + MOST_LINES - 1) / MOST_LINES;
            drawn = point -> point.place().get(1 - key) % every == 0;
            title += ", a line for " + (every == 1 ? "each " : "one in " + every + " values of ") + other.key();
            for (int index = 0; index < other.values().size(); index += every) {
                int at = index;
                series.add(new Chart.Series(
                        other.values().get(at),
                        Chart.Mark.LINE,
                        marks.apply(runnable()
                                .filter(onLine)
                                .filter(point -> point.place().get(1 - key) == at))));
            }
        }
        series.add(new Chart.Series(
                "Misses a limit",
                Chart.Mark.DOTS,
                marks.apply(runnable().filter(drawn).filter(onLine.negate()))));
        series.add(new Chart.Series(
                "Cheapest within the limits", Chart.Mark.HIGHLIGHT, marks.apply(sweep.cheapestPoint().stream())));
        series.removeIf(one -> one.points().isEmpty());
        double least = Collections.min(x.amounts());
        double most = Collections.max(x.amounts());
        // Even steps stay linear: their middle value is near the middle of the axis.
        boolean logarithmic = least > 0
                && most >= WIDE * least
                && x.amounts().stream().sorted().toList().get(x.amounts().size() / 2) < most / 3;
        Chart.Axis axis = new Chart.Axis(
                x.key(),
                logarithmic ? Chart.Scale.LOG : Chart.Scale.LINEAR,
                amount -> Format.number(amount) + (x.unit().length() > 3 ? " " : "") + x.unit());
        return new Chart.Plot(title, axis, measure.axis().apply(Chart.Scale.LINEAR), series, List.of());
    }

    private Chart bars(Measure measure) {
        List<Chart.Bar> bars = runnable()
                .limit(MOST_BARS)
                .map(point -> {
                    Figures figures = point.figures().orElseThrow();
                    return new Chart.Bar(
                            String.join(", ", point.values().values()),
                            List.of(new Chart.Span(
                                    figures.meetsLimits() ? "Within the limits" : "Misses a limit",
                                    0,
                                    measure.value().applyAsDouble(figures),
                                    tip(point, measure))),
                            measure.words().apply(figures));
                })
                .toList();
        return new Chart.Bars(
                measure.title() + (runnable().count() > MOST_BARS ? " of the first " + MOST_BARS + " points" : ""),
                measure.axis().apply(Chart.Scale.FROM_ZERO),
                bars,
                List.of());
    }

    private String tip(SweepResult.Point point, Measure measure) {
        return String.join(", ", point.values().values()) + ": "
                + measure.words().apply(point.figures().orElseThrow())
                + (point.status() == SweepResult.Status.OK
                        ? ""
                        : "; " + point.reason().full());
    }

    private Stream<SweepResult.Point> runnable() {
        return sweep.points().stream().filter(point -> point.figures().isPresent());
    }
}
