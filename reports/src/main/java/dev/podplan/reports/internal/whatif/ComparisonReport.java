package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.simulation.Difference;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.whatif.Case;
import dev.podplan.engine.internal.whatif.Change;
import dev.podplan.engine.internal.whatif.Comparison;
import dev.podplan.engine.internal.whatif.Figures;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.ResultJson;
import dev.podplan.reports.internal.document.Rounding;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report of {@code compare}. */
public final class ComparisonReport implements Report {
    private static final int CHANGES_ON_SCREEN = 20;

    private final Comparison comparison;
    private final ComparisonTables tables;

    public ComparisonReport(Comparison comparison) {
        this.comparison = comparison;
        this.tables = new ComparisonTables(comparison);
    }

    @Override
    public String title() {
        return comparison.first().name() + " against "
                + (comparison.gaps().size() == 1
                        ? comparison.cases().get(1).name()
                        : Format.count(comparison.gaps().size(), "other case"));
    }

    @Override
    public List<Block> summary() {
        List<Block> blocks = opening(CHANGES_ON_SCREEN);
        comparison.gaps().forEach(gap -> blocks.add(tables.bill(gap)));
        blocks.add(footnote());
        return blocks;
    }

    @Override
    public List<Block> page() {
        ComparisonCharts charts = new ComparisonCharts(comparison);
        List<Block> blocks = opening(Integer.MAX_VALUE);
        blocks.add(new Block.Heading("The bill, line by line"));
        blocks.add(new Block.Figure(charts.bills()));
        comparison.gaps().forEach(gap -> blocks.add(tables.bill(gap)));
        blocks.add(new Block.Heading("The spread"));
        blocks.add(new Block.Figure(charts.costs()));
        blocks.add(new Block.Figure(charts.times()));
        blocks.add(new Block.Paragraph("Eight runs in ten fall between P10 and P90."));
        if (!changes(true).isEmpty()) {
            blocks.add(new Block.Heading("How the plans differ"));
            blocks.add(tables.changes("Chosen by the search", changes(true)));
        }
        if (!warnings().isEmpty()) {
            blocks.add(new Block.Heading("Warnings"));
            blocks.add(
                    new Block.Bullets(warnings().stream().map(Warning::message).toList()));
        }
        blocks.add(footnote());
        return blocks;
    }

    @Override
    public JsonObject json() {
        return ResultJson.header("compare")
                .put(
                        "cases",
                        comparison.cases().stream()
                                .map(one -> new JsonObject()
                                        .put("name", one.name())
                                        .put("source", one.source())
                                        .put(
                                                "reproduced",
                                                one.source() == Case.Source.SAVED
                                                        ? one.model().isPresent()
                                                        : null)
                                        .put("seed", one.seed())
                                        .put("runs", one.runs())
                                        .putAll(FiguresJson.of(one.figures())))
                                .toList())
                .put("cheapest", comparison.cheapest().map(Case::name))
                .put(
                        "changes",
                        comparison.changes().stream()
                                .map(change -> new JsonObject()
                                        .put("key", change.key())
                                        .put("values", change.values())
                                        .put("chosen", change.chosen()))
                                .toList())
                .put("differences", comparison.gaps().stream().map(this::json).toList())
                .put("warnings", JsonObject.of(warnings()));
    }

    @Override
    public List<Sheet> sheets() {
        List<List<Object>> differences = new ArrayList<>();
        Figures from = comparison.first().figures();
        for (Comparison.Gap gap : comparison.gaps()) {
            Figures to = gap.to().figures();
            for (CostLine line : tables.lines(gap)) {
                differences.add(row(
                        gap,
                        line.key() + "_usd",
                        from.cost(line),
                        to.cost(line),
                        ComparisonTables.estimate(gap, line)));
            }
            differences.add(row(
                    gap,
                    "total_usd",
                    from.costUsd().mean(),
                    to.costUsd().mean(),
                    gap.difference().costUsd()));
            differences.add(row(
                    gap,
                    "hours",
                    from.hours().mean(),
                    to.hours().mean(),
                    gap.difference().hours()));
        }
        return List.of(
                new Sheet(
                        "differences",
                        List.of("from", "to", "line", "before", "after", "change", "low_95", "high_95", "verdict"),
                        differences),
                new Sheet(
                        "cases",
                        Stream.concat(
                                        Stream.of("case", "source"),
                                        Stream.of(Field.values()).map(Field::column))
                                .toList(),
                        comparison.cases().stream()
                                .map(one -> Stream.concat(
                                                Stream.<Object>of(one.name(), one.source()),
                                                Stream.of(Field.values()).map(field -> field.of(one.figures())))
                                        .toList())
                                .toList()),
                new Sheet(
                        "changes",
                        Stream.concat(
                                        Stream.of("key", "chosen"),
                                        comparison.cases().stream().map(Case::name))
                                .toList(),
                        comparison.changes().stream()
                                .map(change -> Stream.<Object>concat(
                                                Stream.<Object>of(change.key(), change.chosen()),
                                                change.values().stream())
                                        .toList())
                                .toList()));
    }

    /** One of each kind: cases mostly share theirs. */
    @Override
    public List<Warning> warnings() {
        Map<String, List<Warning>> byCode = comparison.warnings().stream()
                .collect(Collectors.groupingBy(
                        warning -> warning.code().startsWith("saved-") ? warning.message() : warning.code(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byCode.values().stream()
                .map(alike -> alike.size() == 1
                        ? alike.get(0)
                        : new Warning(
                                alike.get(0).code(),
                                alike.get(0).message() + " (And " + (alike.size() - 1) + " more like it.)"))
                .toList();
    }

    private List<Block> opening(int mostChanges) {
        List<Block> blocks = new ArrayList<>(List.of(lead(), tables.legend()));
        List<Change> given = changes(false).isEmpty() ? changes(true) : changes(false);
        blocks.add(
                given.isEmpty()
                        ? new Block.Paragraph("No key differs.")
                        : tables.changes(
                                "What changed",
                                given.stream().limit(mostChanges).toList()));
        if (given.size() > mostChanges) {
            blocks.add(new Block.Paragraph(
                    Format.count(given.size() - mostChanges, "more key") + " changed; --format markdown lists all."));
        }
        blocks.add(tables.figures());
        return blocks;
    }

    private List<Change> changes(boolean chosen) {
        return comparison.changes().stream()
                .filter(change -> change.chosen() == chosen)
                .toList();
    }

    private Block.Lead lead() {
        Optional<Case> cheapest = comparison.cheapest();
        Comparison.Gap gap = comparison.gaps().stream()
                .min(Comparator.comparing(
                                (Comparison.Gap one) -> !one.to().figures().meetsLimits())
                        .thenComparingDouble(one -> one.difference().costUsd().mean()))
                .orElseThrow();
        String ranking = comparison.gaps().size() == 1
                ? ""
                : cheapest.map(best -> tables.letter(best) + " is the cheapest"
                                + (comparison.cases().stream()
                                                .allMatch(one -> one.figures().meetsLimits())
                                        ? ". "
                                        : " that meets its limits. "))
                        .orElse("");
        List<String> missing = comparison.cases().stream()
                .filter(one -> !one.figures().meetsLimits())
                .map(tables::letter)
                .toList();
        return new Block.Lead(
                ranking + "Against A, " + tables.letter(gap.to()) + " ("
                        + gap.to().name() + ") " + cost(gap.difference().costUsd()) + " and "
                        + finish(gap.finishHours()) + "."
                        + (missing.isEmpty()
                                ? ""
                                : " " + String.join(", ", missing)
                                        + (missing.size() == 1 ? " misses its" : " miss their") + " limits."),
                gap.to().figures().meetsLimits());
    }

    private String cost(Difference.Estimate usd) {
        if (!usd.real() || Math.abs(usd.mean()) < 0.5) {
            return Math.abs(usd.mean()) < 0.5 ? "costs the same" : "costs the same within noise";
        }
        double before = comparison.first().figures().costUsd().mean();
        return "costs " + Rounding.about(Math.abs(usd.mean())) + (usd.mean() < 0 ? " less" : " more")
                + (before > 0 ? " (" + Format.percent(Math.abs(usd.mean()) / before) + ")" : "");
    }

    private static String finish(Difference.Estimate hours) {
        return hours.real()
                ? "ends " + Format.hours(Math.abs(hours.mean())) + (hours.mean() < 0 ? " sooner" : " later")
                : "ends at the same time";
    }

    private Block.Footnote footnote() {
        Case first = comparison.first();
        String draws = comparison.gaps().stream().allMatch(Comparison.Gap::paired)
                ? Format.count(first.runs(), "run") + " of each on the same draws, seed " + first.seed() + "."
                : "A saved result could not be run on the same draws, so its intervals are wider and its lines have none.";
        return new Block.Footnote(draws
                + " An interval is the simulation's noise in a mean: \"real\" says that more runs would keep the sign, not that the assumptions are right. podplan "
                + Version.NUMBER + ".");
    }

    private JsonObject json(Comparison.Gap gap) {
        JsonObject lines = new JsonObject();
        tables.lines(gap).forEach(line -> lines.put(line.key(), json(ComparisonTables.estimate(gap, line))));
        return new JsonObject()
                .put("from", comparison.first().name())
                .put("to", gap.to().name())
                .put("paired", gap.paired())
                .put("cost_usd", json(gap.difference().costUsd()).put("lines", lines))
                .put("hours", json(gap.difference().hours()))
                .put("finish_hours", json(gap.finishHours()));
    }

    private static JsonObject json(Difference.Estimate change) {
        return new JsonObject()
                .put("mean", change.mean())
                .put("std_error", change.stdError())
                .put("low_95", change.mean() - change.margin())
                .put("high_95", change.mean() + change.margin())
                .put("real", Double.isNaN(change.stdError()) ? null : change.real());
    }

    private List<Object> row(Comparison.Gap gap, String line, double before, double after, Difference.Estimate change) {
        return List.of(
                comparison.first().name(),
                gap.to().name(),
                line,
                before,
                after,
                change.mean(),
                change.mean() - change.margin(),
                change.mean() + change.margin(),
                ComparisonTables.verdict(change));
    }
}
