package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.plan.Alternative;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.scenario.Exclusion;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The plans that lost, and why. */
final class ChoiceBlocks {
    private static final int MOST_EXCLUDED = 30;
    private static final int LONGEST_ID = 16;

    private ChoiceBlocks() {}

    static List<Block> frontier(PlanResult result) {
        List<Evaluation> plans = result.frontier();
        if (plans.size() < 2) {
            return List.of();
        }
        Scenario scenario = result.scenario();
        Evaluation best = result.best();
        Axes.Clock clock = Axes.Clock.covering(best.hours());
        List<Chart.Rule> rules = new ArrayList<>();
        if (scenario.deadlineSeconds() > 0) {
            rules.add(new Chart.Rule("Deadline", true, clock.at(scenario.deadlineSeconds() / Seconds.HOUR)));
        }
        Optional<Double> budget = scenario.limits().budget().map(Money::usd);
        budget.ifPresent(usd -> rules.add(new Chart.Rule("Budget", false, usd)));
        Function<Predicate<Evaluation>, List<Chart.Point>> points = wanted -> plans.stream()
                .filter(wanted)
                .map(plan -> new Chart.Point(
                        clock.at(plan.hours()),
                        plan.cost(),
                        name(plan) + ": " + Format.dollars(plan.cost()) + " in " + Format.hours(plan.hours())))
                .toList();
        Chart chart = new Chart.Plot(
                "The frontier of cost and time",
                clock.axis("Mean time to finish", Chart.Scale.LOG),
                Axes.dollars(
                        "Mean cost",
                        Chart.Scale.LINEAR,
                        Stream.concat(plans.stream().map(Evaluation::cost), budget.stream())
                                .mapToDouble(usd -> usd)),
                List.of(
                        new Chart.Series(
                                "Meets the limits",
                                Chart.Mark.DOTS,
                                points.apply(plan -> plan.meetsLimits() && !plan.equals(best))),
                        new Chart.Series(
                                "Misses a limit",
                                Chart.Mark.DOTS,
                                points.apply(plan -> !plan.meetsLimits() && !plan.equals(best))),
                        new Chart.Series(
                                best.meetsLimits() ? "Chosen" : "Closest",
                                Chart.Mark.HIGHLIGHT,
                                points.apply(best::equals))),
                rules);
        return List.of(
                new Block.Paragraph(
                        "No other plan that was tried is both cheaper and sooner than one of these. A limit is met only if "
                                + Format.percent(scenario.limits().confidence())
                                + " of runs meet it, so a mean inside the lines is not enough."),
                new Block.Figure(chart),
                new PlanTables(result).frontier(plans.size()));
    }

    /** A plan may have several roles, such as a day longer and the whole run; it keeps its first. */
    static List<Alternative> distinct(Stream<Alternative> alternatives) {
        Map<String, Alternative> byPlan = new LinkedHashMap<>();
        alternatives.forEachOrdered(other -> byPlan.putIfAbsent(
                name(other.evaluation()) + other.evaluation().purchase().offerings(), other));
        return List.copyOf(byPlan.values());
    }

    static Block.Table alternatives(PlanResult result, List<Alternative> alternatives) {
        String chosen = result.best().meetsLimits() ? "chosen" : "closest";
        return new Block.Table(
                List.of("Plan", ">Mean", ">P90", ">Takes", "Capacity", "Why it lost"),
                alternatives.stream()
                        .map(other -> List.of(
                                name(other.evaluation())
                                        + quote(other.evaluation().purchase(), result),
                                Format.dollars(other.evaluation().cost()),
                                Format.dollars(
                                        other.evaluation().outcome().costUsd().p90()),
                                Format.hours(other.evaluation().hours()),
                                other.evaluation().assured() ? "assured" : "not assured",
                                other.reason().isNone()
                                        ? "(" + chosen + ")"
                                        : other.reason().full()))
                        .toList());
    }

    /** What the search could not use, those with one reason together. */
    static List<Block> excluded(PlanResult result) {
        Map<String, List<String>> byReason = result.excluded().stream()
                .collect(Collectors.groupingBy(
                        Exclusion::reason,
                        LinkedHashMap::new,
                        Collectors.mapping(Exclusion::what, Collectors.toList())));
        if (byReason.isEmpty()) {
            return List.of();
        }
        List<List<String>> rows = byReason.entrySet().stream()
                .limit(MOST_EXCLUDED)
                .map(reason -> List.of(String.join(", ", reason.getValue()), reason.getKey()))
                .toList();
        List<Block> blocks = new ArrayList<>(List.of(new Block.Table(List.of("Left out", "Why"), rows)));
        if (byReason.size() > rows.size()) {
            blocks.add(new Block.Paragraph(
                    "result.json lists the other " + (byReason.size() - rows.size()) + " under excluded."));
        }
        return blocks;
    }

    /** Beside real offerings, a purchase says which one it is, or that it is none. AWS's ids are long hashes. */
    private static String quote(Purchase purchase, PlanResult result) {
        if (!purchase.quoted()) {
            return result.best().purchase().quoted() && !purchase.toBuy().isEmpty() ? " (not a quote)" : "";
        }
        return purchase.offerings().stream()
                .map(id -> id.length() > LONGEST_ID ? id.substring(0, LONGEST_ID) + "\u2026" : id)
                .collect(Collectors.joining(", ", " (", ")"));
    }

    private static String name(Evaluation plan) {
        return Descriptions.size(plan.plan().site(), plan.config().nodes()) + ", "
                + Descriptions.briefPurchase(plan.purchase());
    }
}
