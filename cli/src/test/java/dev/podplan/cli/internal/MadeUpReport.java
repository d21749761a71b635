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
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Invented figures that stretch the page: a full sign-off, every kind of chart, and degenerate ones. */
record MadeUpReport(String title, List<Block> summary) implements Report {
    private static final Axis COST = new Axis("Cost, US dollars", Scale.LINEAR, usd -> "$" + Format.compact(usd));
    private static final Axis DAYS = new Axis("Days from the start", Scale.FROM_ZERO, Format::number);

    @Override
    public JsonObject json() {
        return new JsonObject();
    }

    @Override
    public List<Sheet> sheets() {
        return List.of();
    }

    static MadeUpReport rich() {
        List<Block> blocks = new ArrayList<>(signOff());
        blocks.add(new Block.PageBreak());
        blocks.add(new Block.Heading("Cost against time"));
        blocks.add(new Block.Paragraph("Each point is a plan that no other beats on both cost and time."));
        Stream.of(frontier(), histogram(), breakdown(), tornado(), timeline(), sweep())
                .map(Block.Figure::new)
                .forEach(blocks::add);
        blocks.add(new Block.Heading("Assumptions"));
        blocks.add(table(
                List.of("Key", "Value", "Origin", "As of", "Source"),
                3,
                i -> List.of(
                        "jobs.pretrain.checkpoint.save_time",
                        "1.5m..7m",
                        "default",
                        "2026-11-01",
                        "https://example.org/" + "long-path/".repeat(4 * i))));
        blocks.add(new Block.Code("podplan simulate plan.yaml" + " --set cluster.nodes=16".repeat(6)));
        return new MadeUpReport("Llama 3.1 70B, continued pre-training", blocks);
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

    private static List<Block> signOff() {
        return List.of(
                new Block.Lead(
                        "Reserve 16 ml.p5.48xlarge for 14 days: about $301,200, done by 2027-01-24 with 93% confidence.",
                        true),
                new Block.Facts(IntStream.range(0, 10)
                        .mapToObj(i -> new Block.Fact(
                                i % 2 == 0 ? "Expected cost" : "Finish",
                                i % 3 == 0
                                        ? "2027-01-24 11:30 Asia/Tokyo (2027-01-24 02:30 UTC) at the median"
                                        : "$301,200 ($288,000 to $322,000)"))
                        .toList()),
                new Block.Heading("The bill"),
                table(
                        List.of("Line", "Quantity", ">Cost"),
                        10,
                        i -> List.of("Training plan", "5,360 node-hours", Format.dollars(290_000 / Math.pow(3, i)))),
                new Block.Heading("Three ways to buy"),
                table(
                        List.of("Purchase", ">Upfront", ">Mean cost", ">P90 cost", ">Days", ">On time", "Capacity"),
                        4,
                        i -> List.of(
                                "Lean plan with an on-demand tail",
                                "$252,193",
                                "$301,200",
                                "$322,000",
                                "13.2",
                                "93%",
                                "not assured")),
                new Block.Heading("Where the time goes"),
                table(List.of("Activity", ">Hours", ">Share"), 8, i -> List.of("Lost work", "12.5", "4.1%")),
                new Block.Heading("Risks and what is left out"),
                new Block.Bullets(
                        Collections.nCopies(
                                10,
                                "The plan's price is an estimate. Real quotes have started 21 to 55 days out, so ask for one before you commit.")),
                new Block.Footnote("podplan 0.1.0, seed 1, 10,000 runs, input 3fa9c2d41b07."));
    }

    private static Chart frontier() {
        return new Chart.Plot(
                "The cheapest plan for each finish date",
                DAYS,
                COST,
                List.of(
                        series("On-demand", Mark.DOTS, 7, i -> 5 + 4.0 * i, i -> 372_000 - 5000.0 * i),
                        series("Frontier", Mark.LINE, 7, i -> 5 + 4.0 * i, i -> 285_000 + 60_000.0 / (i + 1)),
                        series("Recommended", Mark.HIGHLIGHT, 1, i -> 13, i -> 305_000)),
                List.of(new Rule("Deadline, 20 days", true, 20), new Rule("Budget, $320k", false, 320_000)));
    }

    private static Chart histogram() {
        return new Chart.Plot(
                "Cost in 10,000 runs",
                COST,
                new Axis("Share of runs", Scale.FROM_ZERO, Format::percent),
                List.of(series(
                        "Runs",
                        Mark.COLUMNS,
                        40,
                        i -> 270_000 + 2000.0 * i,
                        i -> 0.07 * Math.exp(-Math.pow((i - 15) / 8.0, 2)))),
                List.of(
                        new Rule("P50 $300k", true, 300_000),
                        new Rule("P90 $316k", true, 316_000),
                        new Rule("Budget $320k", true, 320_000)));
    }

    private static Chart breakdown() {
        List<String> lines = List.of("Reservation", "On-demand", "Storage", "Controller");
        return new Chart.Bars(
                "Where the dollars go",
                new Axis(COST.label(), Scale.FROM_ZERO, COST.tick()),
                IntStream.range(0, 4)
                        .mapToObj(i -> new Bar(
                                lines.get(i),
                                List.of(new Span("cost", 0, 252_193 / Math.pow(8, i), "tip")),
                                Format.dollars(252_193 / Math.pow(8, i))))
                        .toList(),
                List.of());
    }

    private static Chart tornado() {
        return new Chart.Bars(
                "What moves the cost",
                COST,
                IntStream.range(1, 6)
                        .mapToObj(i -> new Bar(
                                i == 2 ? "jobs.pretrain.checkpoint.save_time (default)" : "failures.rate",
                                List.of(
                                        new Span("At its P10", 301_000, 301_000 - 20_000.0 / i, "low"),
                                        new Span("At its P90", 301_000, 301_000 + 31_000.0 / i, "high")),
                                "2 to 8"))
                        .toList(),
                List.of(new Rule("Expected $301k", true, 301_000)));
    }

    private static Chart timeline() {
        List<Span> run = new ArrayList<>();
        for (int i = 0; i < 500; i++) {
            double hour = 12 + i * 0.6;
            run.add(new Span(i % 90 > 86 ? "Lost work" : "Training", hour, hour + 0.58, "tip"));
            run.add(new Span("Saving", hour + 0.58, hour + 0.6, "tip"));
        }
        run.add(new Span("Waiting", 0, 12, "tip"));
        return new Chart.Bars(
                "A typical run",
                new Axis("Hours from the start", Scale.FROM_ZERO, Format::number),
                List.of(
                        new Bar("Typical", run, "13 days"),
                        new Bar(
                                "Capacity",
                                List.of(new Span("Reserved", 12, 280, "tip"), new Span("On-demand", 281, 312, "tip")),
                                "")),
                List.of(new Rule("Cut-off", true, 280)));
    }

    private static Chart sweep() {
        return new Chart.Plot(
                "Cost by cluster size",
                new Axis("Nodes", Scale.LOG, Format::count),
                COST,
                IntStream.range(1, 6)
                        .mapToObj(line -> series(
                                "tokens = " + line * 100 + "B",
                                Mark.LINE,
                                8,
                                i -> 4 << i,
                                i -> line * 3e5 * (1 + i * i / 90.0)))
                        .toList(),
                List.of());
    }

    private static Series series(String name, Mark mark, int count, IntToDoubleFunction x, IntToDoubleFunction y) {
        return new Series(
                name,
                mark,
                IntStream.range(0, count)
                        .mapToObj(i -> new Point(x.applyAsDouble(i), y.applyAsDouble(i), name + " " + i))
                        .toList());
    }

    private static Block table(List<String> headers, int rows, IntFunction<List<String>> row) {
        return new Block.Table(headers, IntStream.range(0, rows).mapToObj(row).toList());
    }
}
