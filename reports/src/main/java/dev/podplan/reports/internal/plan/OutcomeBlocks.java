package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Distribution;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Rounding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** What the runs of the chosen plan came to: their spread, and where their dollars and hours went. */
final class OutcomeBlocks {
    private final PlanResult result;
    private final Figures best;

    private final Wording words;

    OutcomeBlocks(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.words = new Wording(result);
    }

    List<Block> spread(PageDetails page) {
        List<Block.Fact> facts = new ArrayList<>(List.of(new Block.Fact("Cost", words.cost())));
        words.conditions().ifPresent(text -> facts.add(new Block.Fact("Only if", text)));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Facts(facts), new DetailTables(result).dates()));
        page.costs()
                .ifPresent(bins -> blocks.add(histogram(
                        "Cost of each run",
                        bins,
                        best.costUsd(),
                        Axes.dollars("Cost", Chart.Scale.LINEAR, DoubleStream.of(bins.low(), bins.high())),
                        usd -> usd,
                        Format::dollars,
                        result.limits().budgetUsd().map(usd -> new Chart.Rule("Budget", true, usd)))));
        Axes.Clock clock = Axes.Clock.covering(best.hours().p90());
        page.hours()
                .ifPresent(bins -> blocks.add(histogram(
                        "Finish of each run",
                        bins,
                        best.hours(),
                        clock.axis("Time from " + Format.utc(best.start()), Chart.Scale.LINEAR),
                        clock::at,
                        words::instant,
                        result.deadlineHours().map(hours -> new Chart.Rule("Deadline", true, hours)))));
        return blocks;
    }

    List<Block> bill() {
        Map<String, Double> lines = Rounding.parts(new DetailTables(result).uses(), 1);
        Chart.Axis axis = Axes.dollars("Mean cost", Chart.Scale.FROM_ZERO, DoubleStream.empty());
        return parts("Mean cost by what it buys", ">Mean cost", lines, axis, Format::dollars);
    }

    List<Block> hours() {
        Map<String, Double> lines = new LinkedHashMap<>();
        best.hours().lines().forEach((line, spent) -> lines.put(line.label(), spent));
        int decimals = best.hours().mean() < 100 ? 2 : 1;
        Chart.Axis axis = new Chart.Axis("Mean hours", Chart.Scale.FROM_ZERO, Format::number);
        return parts(
                "Mean hours by activity",
                ">Mean hours",
                Rounding.parts(lines, Math.pow(10, -decimals)),
                axis,
                spent -> Format.fixed(spent, decimals));
    }

    private static List<Block> parts(
            String title, String header, Map<String, Double> lines, Chart.Axis axis, DoubleFunction<String> words) {
        double total = lines.values().stream().mapToDouble(part -> part).sum();
        List<List<String>> rows = new ArrayList<>();
        List<Chart.Bar> bars = new ArrayList<>();
        lines.values().removeIf(part -> part == 0);
        lines.forEach((label, part) -> {
            String share = Format.percent(total > 0 ? part / total : 0);
            rows.add(List.of(label, words.apply(part), share));
            bars.add(new Chart.Bar(
                    label, List.of(new Chart.Span("", 0, part, label + ": " + words.apply(part))), share));
        });
        rows.add(List.of("Total", words.apply(total), ""));
        return List.of(
                new Block.Figure(new Chart.Bars(title, axis, bars, List.of())),
                new Block.Table(List.of("", header, ">Share"), rows));
    }

    /** A limit far from every run is left out, since it would squeeze them all into one column. */
    private static Block histogram(
            String title,
            PageDetails.Histogram bins,
            Distribution<?> spread,
            Chart.Axis axis,
            DoubleUnaryOperator place,
            DoubleFunction<String> words,
            Optional<Chart.Rule> limit) {
        double low = bins.low();
        double width = bins.width();
        int last = bins.shares().size() - 1;
        List<Chart.Point> columns = new ArrayList<>();
        for (int bin = 0; bin <= last; bin++) {
            double share = bins.shares().get(bin);
            String from = words.apply(low + bin * width);
            String to = words.apply(low + (bin + 1) * width);
            String span = bin == 0 ? "Up to " + to : bin == last ? "From " + from : from + " to " + to;
            columns.add(new Chart.Point(
                    place.applyAsDouble(low + (bin + 0.5) * width),
                    share,
                    span + ": " + Format.percent(share) + " of runs"));
        }
        List<Chart.Rule> rules = new ArrayList<>(List.of(
                new Chart.Rule("P50", true, place.applyAsDouble(spread.p50())),
                new Chart.Rule("P90", true, place.applyAsDouble(spread.p90()))));
        double range = bins.high() - low;
        limit.filter(rule -> Math.abs(rule.value() - low - range / 2) < 2 * range)
                .ifPresent(rule -> rules.add(new Chart.Rule(rule.label(), true, place.applyAsDouble(rule.value()))));
        return new Block.Figure(new Chart.Plot(
                title,
                axis,
                Axes.percent("Share of runs"),
                List.of(new Chart.Series("Runs", Chart.Mark.COLUMNS, columns)),
                rules));
    }
}
