package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.ComparisonResult.ChangedKey;
import dev.podplan.engine.internal.result.ComparisonResult.Compared;
import dev.podplan.engine.internal.result.ComparisonResult.Delta;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.FigureColumn;
import dev.podplan.reports.internal.document.Header;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Version;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The report of {@code compare}. */
public final class ComparisonReport implements Report {
    private static final int CHANGES_ON_SCREEN = 20;

    private final ComparisonResult comparison;
    private final ComparisonTables tables;

    public ComparisonReport(ComparisonResult comparison) {
        this.comparison = comparison;
        this.tables = new ComparisonTables(comparison);
    }

    @Override
    public String title() {
        return comparison.first().name() + " against "
                + (comparison.differences().size() == 1
                        ? comparison.cases().get(1).name()
                        : Format.count(comparison.differences().size(), "other case"));
    }

    @Override
    public List<Block> summary() {
        List<Block> blocks = opening(CHANGES_ON_SCREEN);
        comparison.differences().forEach(gap -> blocks.add(tables.bill(gap)));
        blocks.add(footnote());
        return blocks;
    }

    @Override
    public List<Block> page() {
        ComparisonCharts charts = new ComparisonCharts(comparison);
        List<Block> blocks = opening(Integer.MAX_VALUE);
        blocks.add(new Block.Heading("The bill, line by line"));
        blocks.add(new Block.Figure(charts.bills()));
        comparison.differences().forEach(gap -> blocks.add(tables.bill(gap)));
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
    public ComparisonDocument json() {
        return new ComparisonDocument(Header.of("compare"), comparison);
    }

    @Override
    public List<Sheet> sheets() {
        List<List<Object>> differences = new ArrayList<>();
        Figures from = comparison.first().figures();
        for (ComparisonResult.Gap gap : comparison.differences()) {
            Figures to = comparison.named(gap.to()).figures();
            gap.costUsd()
                    .lines()
                    .forEach((line, change) -> differences.add(row(
                            gap,
                            line.key() + "_usd",
                            from.costUsd().line(line),
                            to.costUsd().line(line),
                            change)));
            differences.add(row(
                    gap,
                    "total_usd",
                    from.meanCost(),
                    to.meanCost(),
                    gap.costUsd().total()));
            differences.add(row(gap, "hours", from.meanHours(), to.meanHours(), gap.hours()));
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
                                        FigureColumn.ofWhatIfs().stream()
                                                .map(column ->
                                                        column.inWhatIfs().orElseThrow()))
                                .toList(),
                        comparison.cases().stream()
                                .map(one -> Stream.concat(
                                                Stream.<Object>of(one.name(), one.source()),
                                                FigureColumn.ofWhatIfs().stream()
                                                        .map(column -> column.of(one.figures())))
                                        .toList())
                                .toList()),
                new Sheet(
                        "changes",
                        Stream.concat(
                                        Stream.of("key", "chosen"),
                                        comparison.cases().stream().map(Compared::name))
                                .toList(),
                        comparison.changes().stream()
                                .map(change -> Stream.<Object>concat(
                                                Stream.<Object>of(change.key(), change.chosen()),
                                                change.values().stream())
                                        .toList())
                                .toList()));
    }

    @Override
    public List<Warning> warnings() {
        return comparison.warnings();
    }

    /** The second case as a difference from the first: a sentence, the keys that changed, and then the figures. */
    public List<Block> againstBaseline() {
        ComparisonResult.Gap gap = comparison.differences().get(0);
        List<Block> blocks = opening(CHANGES_ON_SCREEN);
        blocks.set(
                0,
                new Block.Lead(
                        "Against the baseline, this " + cost(gap.costUsd().total()) + " and "
                                + finish(gap.finishHours()) + ".",
                        comparison.named(gap.to()).figures().meetsLimits()));
        blocks.add(tables.bill(gap));
        return blocks;
    }

    private List<Block> opening(int mostChanges) {
        List<Block> blocks = new ArrayList<>(List.of(lead(), tables.legend()));
        List<ChangedKey> given = changes(false).isEmpty() ? changes(true) : changes(false);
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

    private List<ChangedKey> changes(boolean chosen) {
        return comparison.changes().stream()
                .filter(change -> change.chosen() == chosen)
                .toList();
    }

    private Block.Lead lead() {
        Optional<Compared> cheapest = comparison.cheapest().map(comparison::named);
        ComparisonResult.Gap gap = comparison.differences().stream()
                .min(Comparator.comparing((ComparisonResult.Gap one) ->
                                !comparison.named(one.to()).figures().meetsLimits())
                        .thenComparingDouble(one -> one.costUsd().total().mean()))
                .orElseThrow();
        String ranking = comparison.differences().size() == 1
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
                ranking + "Against A, " + tables.letter(comparison.named(gap.to())) + " ("
                        + gap.to() + ") " + cost(gap.costUsd().total()) + " and "
                        + finish(gap.finishHours()) + "."
                        + (missing.isEmpty()
                                ? ""
                                : " " + String.join(", ", missing)
                                        + (missing.size() == 1 ? " misses its" : " miss their") + " limits."),
                comparison.named(gap.to()).figures().meetsLimits());
    }

    private String cost(Delta usd) {
        if (!usd.real().orElse(false) || Math.abs(usd.mean()) < 0.5) {
            return Math.abs(usd.mean()) < 0.5 ? "costs the same" : "costs the same within noise";
        }
        double before = comparison.first().figures().meanCost();
        return "costs " + Format.about(Math.abs(usd.mean())) + (usd.mean() < 0 ? " less" : " more")
                + (before > 0 ? " (" + Format.percent(Math.abs(usd.mean()) / before) + ")" : "");
    }

    private static String finish(Delta hours) {
        return hours.real().orElse(false)
                ? "ends " + Format.hours(Math.abs(hours.mean())) + (hours.mean() < 0 ? " sooner" : " later")
                : "ends at the same time";
    }

    private Block.Footnote footnote() {
        Compared first = comparison.first();
        String draws = comparison.differences().stream().allMatch(ComparisonResult.Gap::paired)
                ? Format.count(first.runs(), "run") + " of each on the same draws, seed " + first.seed() + "."
                : "A saved result could not be run on the same draws, so its intervals are wider and its lines have none.";
        return new Block.Footnote(draws
                + " An interval is the simulation's noise in a mean: \"real\" says that more runs would keep the sign, not that the assumptions are right. podplan "
                + Version.NUMBER + ".");
    }

    private static List<Object> row(ComparisonResult.Gap gap, String line, double before, double after, Delta change) {
        return List.of(
                gap.from(),
                gap.to(),
                line,
                before,
                after,
                change.mean(),
                change.low95(),
                change.high95(),
                ComparisonTables.verdict(change));
    }
}
