package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.ComparisonResult.ChangedKey;
import dev.podplan.engine.internal.result.ComparisonResult.Compared;
import dev.podplan.engine.internal.result.ComparisonResult.Delta;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.Terms;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of a comparison, in which cases go by letter. */
final class ComparisonTables {
    private static final int LONGEST_VALUE = 60;

    private final ComparisonResult comparison;
    private final List<Compared> cases;

    ComparisonTables(ComparisonResult comparison) {
        this.comparison = comparison;
        this.cases = comparison.cases();
    }

    String letter(Compared one) {
        return Character.toString('A' + cases.indexOf(one));
    }

    Block.Facts legend() {
        return new Block.Facts(cases.stream()
                .map(one -> new Block.Fact(
                        letter(one),
                        one.name() + ", "
                                + switch (one.source()) {
                                    case SIMULATED -> "simulated as it is";
                                    case PLANNED -> "planned";
                                    case SAVED -> "as saved; " + replay(one);
                                }))
                .toList());
    }

    private static String replay(Compared saved) {
        if (!saved.reproduced().orElseThrow()) {
            return "not reproduced today";
        }
        return saved.exact() ? "a replay today gives the same figures" : "a replay today agrees within sampling error";
    }

    Block.Table changes(String title, List<ChangedKey> changes) {
        return new Block.Table(
                headers(title, ""),
                changes.stream()
                        .map(change ->
                                row(change.key(), change.values().stream().map(ComparisonTables::shown)))
                        .toList());
    }

    Block.Table figures() {
        List<List<String>> rows = new ArrayList<>();
        BiConsumer<String, Function<Figures, String>> add = (label, cell) ->
                rows.add(row(label, cases.stream().map(Compared::figures).map(cell)));
        BiConsumer<String, BiFunction<Terms, Figures, Optional<String>>> addIfStated = (label, cell) -> rows.add(row(
                label,
                cases.stream().map(one -> cell.apply(one.terms(), one.figures()).orElse(""))));
        add.accept(
                "Nodes",
                figures -> figures.plan().nodes()
                        + (figures.plan().spares() > 0 ? " + " + figures.plan().spares() + " spare" : ""));
        add.accept("Purchase", figures -> figures.purchase().brief());
        add.accept("File system", figures -> storage(figures.plan().storage()));
        add.accept("Capacity", Figures::capacity);
        add.accept("Up front", figures -> figures.purchase().upfrontInBrief());
        add.accept("Mean cost", figures -> Format.about(figures.meanCost()));
        cases.stream()
                .flatMap(one -> one.terms().currency().stream())
                .map(Accounting.Currency::code)
                .distinct()
                .forEach(code -> addIfStated.accept(
                        "Mean in " + code,
                        (terms, figures) -> terms.currency()
                                .filter(currency -> currency.code().equals(code))
                                .map(currency -> Format.count(Double.parseDouble(
                                                Format.significant(figures.meanCost() * currency.perDollar(), 3)))
                                        + " at " + Format.significant(currency.perDollar(), 4))));
        add.accept("P90 cost", figures -> Format.about(figures.costUsd().p90()));
        add.accept("Takes", figures -> Format.hours(figures.meanHours()));
        add.accept("P90 finish", figures -> Format.utc(figures.finish().p90()));
        cases.stream()
                .map(one -> one.terms().timezone())
                .filter(zone -> !zone.normalized().equals(ZoneOffset.UTC))
                .distinct()
                .forEach(zone -> add.accept(
                        "In " + zone.getId(),
                        figures -> Format.local(figures.finish().p90(), zone)));
        add.accept("Goodput", figures -> Format.percent(figures.goodput()));
        addIfStated.accept("On time", (terms, figures) -> terms.onTime(figures).map(Format::percent));
        addIfStated.accept(
                "On reserved nodes alone",
                (terms, figures) -> terms.onTimeWithoutOnDemand(figures).map(Format::percent));
        addIfStated.accept(
                "Within budget", (terms, figures) -> terms.withinBudget(figures).map(Format::percent));
        add.accept("Needs", Figures::briefConditions);
        add.accept(
                "Misses",
                figures -> figures.missedLimits().stream().map(Format::word).collect(Collectors.joining(", ")));
        rows.removeIf(row -> row.stream().skip(1).allMatch(String::isEmpty));
        return new Block.Table(headers("Result", ">"), rows);
    }

    /** Whole dollars that add up both down and across. */
    Block.Table bill(ComparisonResult.Gap gap) {
        Figures from = comparison.first().figures();
        Figures to = comparison.named(gap.to()).figures();
        Map<CostLine, Double> before = Rounding.parts(from.costUsd().lines(), 1);
        Map<CostLine, Double> after = roundedAfter(gap, before);
        List<List<String>> rows = new ArrayList<>();
        for (CostLine line : lines(gap)) {
            rows.add(money(
                    line.label(), before.getOrDefault(line, 0.0), after.getOrDefault(line, 0.0), estimate(gap, line)));
        }
        rows.add(money(
                "Total",
                (double) Math.round(from.meanCost()),
                (double) Math.round(to.meanCost()),
                gap.costUsd().total()));
        // Hours from different starts would say that a replan, which has less left to do, ends sooner.
        Delta hours = gap.finishHours();
        rows.add(List.of(
                from.start().equals(to.start()) ? "Hours" : "Hours from A's start",
                Format.fixed(from.meanHours(), 1),
                Format.fixed(to.meanHours() + Seconds.between(from.start(), to.start()) / Seconds.HOUR, 1),
                (hours.mean() >= 0.05 ? "+" : "") + Format.fixed(hours.mean(), 1),
                hours.margin().map(margin -> "± " + Format.fixed(margin, 2)).orElse(""),
                verdict(hours)));
        String letter = letter(comparison.named(gap.to()));
        return new Block.Table(
                List.of(letter + " against A", ">A", ">" + letter, ">Change", ">95% interval", ""), rows);
    }

    /** A line that is the same stays so, and the dollar or two that rounding leaves goes to the noisiest change. */
    private Map<CostLine, Double> roundedAfter(ComparisonResult.Gap gap, Map<CostLine, Double> before) {
        Figures to = comparison.named(gap.to()).figures();
        List<CostLine> changed =
                lines(gap).stream().filter(line -> !same(estimate(gap, line))).toList();
        Map<CostLine, Double> after = new HashMap<>(before);
        changed.forEach(line -> after.put(line, (double) Math.round(to.costUsd().line(line))));
        double left = (double) Math.round(to.meanCost())
                - after.values().stream().mapToDouble(Double::doubleValue).sum();
        changed.stream()
                .filter(line -> to.costUsd().line(line) > 0)
                .max(Comparator.comparingDouble((CostLine line) ->
                                estimate(gap, line).stdError().orElse(0.0))
                        .thenComparingDouble(to.costUsd()::line))
                .filter(line -> Math.abs(left) <= after.size())
                .ifPresent(line -> after.merge(line, left, Double::sum));
        return after;
    }

    private static Set<CostLine> lines(ComparisonResult.Gap gap) {
        return gap.costUsd().lines().keySet();
    }

    private static Delta estimate(ComparisonResult.Gap gap, CostLine line) {
        return Objects.requireNonNull(gap.costUsd().lines().get(line));
    }

    static String verdict(Delta change) {
        return same(change)
                ? "same"
                : change.real().map(real -> real ? "real" : "noise").orElse("");
    }

    /** But for the rounding of a result file. */
    private static boolean same(Delta change) {
        return Math.abs(change.mean()) <= 1e-4;
    }

    private static String storage(PlanOutline.SharedStorage storage) {
        return storage.throughput()
                .flatMap(tier -> storage.capacityGib().map(gib -> Format.capacity(gib) + ", tier " + tier))
                .orElse("");
    }

    private static String signed(double usd) {
        return (usd >= 0.5 ? "+" : "") + Format.dollars(usd);
    }

    private static List<String> money(String label, double before, double after, Delta change) {
        return List.of(
                label,
                Format.dollars(before),
                Format.dollars(after),
                signed(after - before),
                change.margin().map(margin -> "± " + Format.dollars(margin)).orElse(""),
                verdict(change));
    }

    private List<String> headers(String title, String alignment) {
        return row(title, cases.stream().map(one -> alignment + letter(one)));
    }

    private static List<String> row(String label, Stream<String> cells) {
        return Stream.concat(Stream.of(label), cells).toList();
    }

    private static String shown(String value) {
        if (value.isEmpty()) {
            return "(none)";
        }
        return value.codePointCount(0, value.length()) > LONGEST_VALUE
                ? value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE)) + "..."
                : value;
    }
}
