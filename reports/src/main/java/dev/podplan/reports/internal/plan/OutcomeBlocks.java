package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Rounding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** What the runs of the chosen plan came to: their spread, and where their dollars and hours went. */
final class OutcomeBlocks {
    private static final int BINS = 32;

    /** This share of runs at either end goes into the outermost column, so that a long tail squeezes nothing. */
    private static final double TAIL = 0.002;

    private final Scenario scenario;
    private final Outcome outcome;
    private final Wording words;

    OutcomeBlocks(PlanResult result) {
        this.scenario = result.scenario();
        this.outcome = result.best().outcome();
        this.words = new Wording(result);
    }

    List<Block> spread() {
        List<Block.Fact> facts = new ArrayList<>(
                List.of(new Block.Fact("Cost", words.cost()), new Block.Fact("Finish", words.finish())));
        words.limits().ifPresent(text -> facts.add(new Block.Fact("Chances", text)));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Facts(facts)));
        Spread cost = outcome.costUsd();
        if (cost.at(1 - TAIL) - cost.at(TAIL) >= 1) {
            Chart.Axis axis =
                    Axes.dollars("Cost", Chart.Scale.LINEAR, DoubleStream.of(cost.at(TAIL), cost.at(1 - TAIL)));
            double budget = scenario.limits().budget().map(Money::usd).orElse(Double.POSITIVE_INFINITY);
            blocks.add(histogram(
                    "Cost of each run",
                    cost,
                    axis,
                    usd -> usd,
                    Format::dollars,
                    new Chart.Rule("Budget", true, budget)));
        }
        Spread hours = outcome.hours();
        if (hours.at(1 - TAIL) - hours.at(TAIL) >= 1 / 60.0) {
            Axes.Clock clock = Axes.Clock.covering(hours.p90());
            blocks.add(histogram(
                    "Finish of each run",
                    hours,
                    clock.axis("Time from " + Format.utc(scenario.start()), Chart.Scale.LINEAR),
                    clock::at,
                    words::instant,
                    new Chart.Rule("Deadline", true, scenario.deadlineSeconds() / Seconds.HOUR)));
        }
        return blocks;
    }

    List<Block> bill() {
        Map<String, Double> lines = new LinkedHashMap<>();
        words.bill().forEach((line, usd) -> lines.put(line.label(), usd));
        Chart.Axis axis = Axes.dollars("Mean cost", Chart.Scale.FROM_ZERO, DoubleStream.empty());
        return parts("Mean cost by line of the bill", ">Mean cost", lines, axis, Format::dollars);
    }

    List<Block> hours() {
        Map<String, Double> lines = new LinkedHashMap<>();
        outcome.hourLines().forEach((line, spent) -> lines.put(line.label(), spent));
        int decimals = outcome.hours().mean() < 100 ? 2 : 1;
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
            Spread spread,
            Chart.Axis axis,
            DoubleUnaryOperator place,
            DoubleFunction<String> words,
            Chart.Rule limit) {
        double low = spread.at(TAIL);
        double range = spread.at(1 - TAIL) - low;
        double width = range / BINS;
        int[] counts = new int[BINS];
        for (double sample : spread.samples()) {
            counts[(int) Math.max(0, Math.min(BINS - 1, (sample - low) / width))]++;
        }
        List<Chart.Point> columns = new ArrayList<>();
        for (int bin = 0; bin < BINS; bin++) {
            double share = (double) counts[bin] / spread.samples().length;
            String from = words.apply(low + bin * width);
            String to = words.apply(low + (bin + 1) * width);
            String span = bin == 0 ? "Up to " + to : bin == BINS - 1 ? "From " + from : from + " to " + to;
            columns.add(new Chart.Point(
                    place.applyAsDouble(low + (bin + 0.5) * width),
                    share,
                    span + ": " + Format.percent(share) + " of runs"));
        }
        List<Chart.Rule> rules = new ArrayList<>(List.of(
                new Chart.Rule("P50", true, place.applyAsDouble(spread.p50())),
                new Chart.Rule("P90", true, place.applyAsDouble(spread.p90()))));
        if (Math.abs(limit.value() - low - range / 2) < 2 * range) {
            rules.add(new Chart.Rule(limit.label(), true, place.applyAsDouble(limit.value())));
        }
        return new Block.Figure(new Chart.Plot(
                title,
                axis,
                Axes.percent("Share of runs"),
                List.of(new Chart.Series("Runs", Chart.Mark.COLUMNS, columns)),
                rules));
    }
}
