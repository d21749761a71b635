package dev.podplan.cli.internal;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Chart.Axis;
import dev.podplan.reports.internal.document.Chart.Bar;
import dev.podplan.reports.internal.document.Chart.Mark;
import dev.podplan.reports.internal.document.Chart.Point;
import dev.podplan.reports.internal.document.Chart.Rule;
import dev.podplan.reports.internal.document.Chart.Scale;
import dev.podplan.reports.internal.document.Chart.Series;
import dev.podplan.reports.internal.document.Chart.Span;
import dev.podplan.reports.internal.document.Header;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Invented figures that stretch the page in ways that real results seldom do. */
record MadeUpReport(String title, List<Block> summary) implements Report {
    private static final Axis COST = new Axis("Cost, US dollars", Scale.LINEAR, usd -> "$" + Format.compact(usd));
    private static final Axis DAYS = new Axis("Days from the start", Scale.FROM_ZERO, Format::number);

    @Override
    public Record json() {
        return Header.of("made-up");
    }

    @Override
    public List<Sheet> sheets() {
        return List.of();
    }

    static MadeUpReport degenerate() {
        Axis log = new Axis("Nodes", Scale.LOG, Format::count);
        List<Rule> crowded = IntStream.range(0, 6)
                .mapToObj(i -> new Rule("Limit number " + i, i % 2 == 0, 16))
                .toList();
        return new MadeUpReport(
                "W".repeat(200),
                Stream.<Chart>of(
                                new Chart.Plot("No points", DAYS, COST, List.of(), crowded),
                                new Chart.Plot(
                                        "One point",
                                        log,
                                        COST,
                                        List.of(series("a", Mark.LINE, 1, i -> 16, i -> 16)),
                                        crowded),
                                new Chart.Plot(
                                        "All equal",
                                        COST,
                                        DAYS,
                                        List.of(series("a", Mark.COLUMNS, 9, i -> 250_000, i -> 0)),
                                        List.of()),
                                new Chart.Plot(
                                        "Zero on a log axis",
                                        log,
                                        log,
                                        List.of(series(
                                                "a", Mark.DOTS, 5, i -> i, i -> i == 1 ? Double.NaN : 1e9 / (i + 1))),
                                        List.of()),
                                new Chart.Bars("No bars", DAYS, List.of(), List.of()),
                                new Chart.Bars(
                                        "Empty bar",
                                        DAYS,
                                        List.of(new Bar(
                                                "\u6771\u4eac".repeat(30),
                                                List.of(new Span("", 0, 0, "")),
                                                "a note ".repeat(9))),
                                        List.of()))
                        .<Block>map(Block.Figure::new)
                        .toList());
    }

    private static Series series(String name, Mark mark, int count, IntToDoubleFunction x, IntToDoubleFunction y) {
        return new Series(
                name,
                mark,
                IntStream.range(0, count)
                        .mapToObj(i -> new Point(x.applyAsDouble(i), y.applyAsDouble(i), name + " " + i))
                        .toList());
    }
}
