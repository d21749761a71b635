package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.simulation.Difference;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.whatif.Case;
import dev.podplan.engine.internal.whatif.Change;
import dev.podplan.engine.internal.whatif.Comparison;
import dev.podplan.engine.internal.whatif.Figures;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables of a comparison, in which cases go by letter. */
final class ComparisonTables {
    private static final int LONGEST_VALUE = 60;

    private final Comparison comparison;
    private final List<Case> cases;

    ComparisonTables(Comparison comparison) {
        this.comparison = comparison;
        this.cases = comparison.cases();
    }

    String letter(Case one) {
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
                                    case SAVED ->
                                        "as saved; "
                                                + (one.model().isPresent()
                                                        ? "a replay today gives the same figures"
                                                        : "not reproduced today");
                                }))
                .toList());
    }

    Block.Table changes(String title, List<Change> changes) {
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
                rows.add(row(label, cases.stream().map(Case::figures).map(cell)));
        add.accept(
                "Nodes",
                figures -> figures.cluster().nodes()
                        + (figures.cluster().spares() > 0
                                ? " + " + figures.cluster().spares() + " spare"
                                : ""));
        add.accept("Purchase", figures -> Descriptions.briefPurchase(figures.purchase()));
        rows.add(row("File system", cases.stream().map(ComparisonTables::storage)));
        add.accept("Capacity", figures -> figures.assured() ? "assured" : "not assured");
        add.accept(
                "Up front",
                figures -> Format.dollars(figures.purchase().upfront().usd()));
        add.accept("Mean cost", figures -> Format.dollars(figures.costUsd().mean()));
        cases.stream()
                .flatMap(one -> one.figures().currency().stream())
                .map(Accounting.Currency::code)
                .distinct()
                .forEach(code -> add.accept(
                        "Mean in " + code,
                        figures -> figures.currency()
                                .filter(currency -> currency.code().equals(code))
                                .map(currency -> Format.count(figures.costUsd().mean() * currency.perDollar()) + " at "
                                        + Format.exact(currency.perDollar()))
                                .orElse("")));
        add.accept("P90 cost", figures -> Format.dollars(figures.costUsd().p90()));
        add.accept("Takes", figures -> Format.hours(figures.hours().mean()));
        add.accept(
                "P90 finish",
                figures -> Format.utc(figures.after(figures.hours().p90())));
        cases.stream()
                .map(one -> one.figures().timezone())
                .filter(zone -> !zone.normalized().equals(ZoneOffset.UTC))
                .distinct()
                .forEach(zone -> add.accept(
                        "In " + zone.getId(),
                        figures -> Format.local(figures.after(figures.hours().p90()), zone)));
        add.accept("Goodput", figures -> Format.percent(figures.goodput()));
        add.accept("On time", figures -> figures.onTime().map(Format::percent).orElse(""));
        add.accept(
                "Within budget",
                figures -> figures.withinBudget().map(Format::percent).orElse(""));
        add.accept(
                "Misses", figures -> figures.missed().stream().map(Format::word).collect(Collectors.joining(", ")));
        rows.removeIf(row -> row.stream().skip(1).allMatch(String::isEmpty));
        return new Block.Table(headers("Result", ">"), rows);
    }

    /** Whole dollars that add up both down and across. */
    Block.Table bill(Comparison.Gap gap) {
        Figures from = comparison.first().figures();
        Figures to = gap.to().figures();
        Map<CostLine, Double> before = Rounding.parts(from.costLines(), 1);
        Map<CostLine, Double> after = roundedAfter(gap, before);
        List<List<String>> rows = new ArrayList<>();
        for (CostLine line : lines(gap)) {
            rows.add(money(
                    line.label(), before.getOrDefault(line, 0.0), after.getOrDefault(line, 0.0), estimate(gap, line)));
        }
        rows.add(money(
                "Total",
                (double) Math.round(from.costUsd().mean()),
                (double) Math.round(to.costUsd().mean()),
                gap.difference().costUsd()));
        Difference.Estimate hours = gap.difference().hours();
        rows.add(List.of(
                "Hours",
                Format.fixed(from.hours().mean(), 1),
                Format.fixed(to.hours().mean(), 1),
                (hours.mean() >= 0.05 ? "+" : "") + Format.fixed(hours.mean(), 1),
                Double.isNaN(hours.margin()) ? "" : "± " + Format.fixed(hours.margin(), 2),
                verdict(hours)));
        String letter = letter(gap.to());
        return new Block.Table(
                List.of(letter + " against A", ">A", ">" + letter, ">Change", ">95% interval", ""), rows);
    }

    /** A line that is the same stays so, and the dollar or two that rounding leaves goes to the noisiest change. */
    private Map<CostLine, Double> roundedAfter(Comparison.Gap gap, Map<CostLine, Double> before) {
        Figures to = gap.to().figures();
        List<CostLine> changed =
                lines(gap).stream().filter(line -> !same(estimate(gap, line))).toList();
        Map<CostLine, Double> after = new HashMap<>(before);
        changed.forEach(line -> after.put(line, (double) Math.round(to.cost(line))));
        double left = (double) Math.round(to.costUsd().mean())
                - after.values().stream().mapToDouble(Double::doubleValue).sum();
        changed.stream()
                .filter(line -> to.cost(line) > 0)
                .max(Comparator.comparingDouble(
                                (CostLine line) -> estimate(gap, line).stdError())
                        .thenComparingDouble(to::cost))
                .filter(line -> Math.abs(left) <= after.size())
                .ifPresent(line -> after.merge(line, left, Double::sum));
        return after;
    }

    /** The lines that either case has. */
    List<CostLine> lines(Comparison.Gap gap) {
        return Stream.of(CostLine.values())
                .filter(line -> comparison.first().figures().cost(line) != 0
                        || gap.to().figures().cost(line) != 0)
                .toList();
    }

    static Difference.Estimate estimate(Comparison.Gap gap, CostLine line) {
        return Objects.requireNonNull(gap.difference().costLines().get(line));
    }

    static String verdict(Difference.Estimate change) {
        if (same(change)) {
            return "same";
        }
        if (Double.isNaN(change.stdError())) {
            return "";
        }
        return change.real() ? "real" : "noise";
    }

    /** But for the rounding of a result file. */
    private static boolean same(Difference.Estimate change) {
        return Math.abs(change.mean()) <= 1e-4;
    }

    private static String storage(Case one) {
        return Stream.of("storage.capacity", "storage.throughput")
                .flatMap(key ->
                        one.settings().stream().filter(setting -> setting.key().equals(key)))
                .map(Setting::value)
                .collect(Collectors.joining(", tier "));
    }

    private static String signed(double usd) {
        return (usd >= 0.5 ? "+" : "") + Format.dollars(usd);
    }

    private static List<String> money(String label, double before, double after, Difference.Estimate change) {
        return List.of(
                label,
                Format.dollars(before),
                Format.dollars(after),
                signed(after - before),
                Double.isNaN(change.margin()) ? "" : "± " + Format.dollars(change.margin()),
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
