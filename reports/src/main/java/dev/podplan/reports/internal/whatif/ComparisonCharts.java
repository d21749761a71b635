package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.ComparisonResult.Compared;
import dev.podplan.engine.internal.result.Distribution;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/** The charts of a comparison. */
final class ComparisonCharts {
    private final ComparisonResult comparison;
    private final ComparisonTables tables;

    ComparisonCharts(ComparisonResult comparison) {
        this.comparison = comparison;
        this.tables = new ComparisonTables(comparison);
    }

    Chart bills() {
        List<Chart.Bar> bars = new ArrayList<>();
        for (Compared one : comparison.cases()) {
            List<Chart.Span> spans = new ArrayList<>();
            double sum = 0;
            for (Map.Entry<CostLine, Double> line :
                    one.figures().costUsd().lines().entrySet()) {
                String label = line.getKey().label();
                spans.add(new Chart.Span(
                        label, sum, sum + line.getValue(), label + ": " + Format.dollars(line.getValue())));
                sum += line.getValue();
            }
            bars.add(new Chart.Bar(
                    label(one), spans, Format.dollars(one.figures().meanCost())));
        }
        return new Chart.Bars(
                "Where the dollars go", Axes.dollars("Mean cost", Chart.Scale.FROM_ZERO), bars, List.of());
    }

    Chart costs() {
        return spreads(
                "How far the cost may stray",
                Axes.dollars("Cost", Chart.Scale.LINEAR),
                Figures::costUsd,
                usd -> usd,
                Format::dollars);
    }

    Chart times() {
        return spreads(
                "How long it may take",
                Axes.Clock.DAYS.axis("Time from its start", Chart.Scale.LINEAR),
                Figures::hours,
                Axes.Clock.DAYS::at,
                Format::hours);
    }

    private Chart spreads(
            String title,
            Chart.Axis axis,
            Function<Figures, Distribution<?>> figure,
            DoubleUnaryOperator scale,
            DoubleFunction<String> words) {
        return new Chart.Bars(
                title,
                axis,
                comparison.cases().stream()
                        .map(one -> {
                            Distribution<?> spread = figure.apply(one.figures());
                            String tip = "P10 " + words.apply(spread.p10()) + ", P50 " + words.apply(spread.p50())
                                    + ", P90 " + words.apply(spread.p90());
                            double median = scale.applyAsDouble(spread.p50());
                            return new Chart.Bar(
                                    label(one),
                                    List.of(
                                            new Chart.Span(
                                                    "P10 to P50", scale.applyAsDouble(spread.p10()), median, tip),
                                            new Chart.Span(
                                                    "P50 to P90", median, scale.applyAsDouble(spread.p90()), tip)),
                                    "P90 " + words.apply(spread.p90()));
                        })
                        .toList(),
                List.of());
    }

    private String label(Compared one) {
        return tables.letter(one) + ": " + one.name();
    }
}
