package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.LeftOut;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseOutline;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.time.LocalDate;
import java.time.ZoneOffset;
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
    private static final double FAR = 2;

    private static final int MOST_EXCLUDED = 30;
    private static final int MOST_IDS = 3;

    private ChoiceBlocks() {}

    static List<Block> frontier(PlanResult result) {
        List<Figures> plans =
                result.frontier().stream().map(Alternative::figures).toList();
        if (plans.size() < 2) {
            return List.of();
        }
        Figures best = result.chosen();
        Axes.Clock clock = Axes.Clock.covering(best.meanHours());
        List<Chart.Rule> rules = new ArrayList<>();
        // A limit far beyond every plan would squeeze the plans into a corner.
        result.deadlineHours()
                .filter(hours -> plans.stream().anyMatch(plan -> hours <= FAR * plan.meanHours()))
                .ifPresent(hours -> rules.add(new Chart.Rule("Deadline", true, clock.at(hours))));
        Optional<Double> budget = result.limits()
                .budgetUsd()
                .filter(usd -> plans.stream().anyMatch(plan -> usd <= FAR * plan.meanCost()));
        budget.ifPresent(usd -> rules.add(new Chart.Rule("Budget", false, usd)));
        Function<Predicate<Figures>, List<Chart.Point>> points = wanted -> plans.stream()
                .filter(wanted)
                .map(plan -> new Chart.Point(
                        clock.at(plan.meanHours()),
                        plan.meanCost(),
                        name(plan) + ": " + Format.about(plan.meanCost()) + " in " + Format.hours(plan.meanHours())))
                .toList();
        Chart chart = new Chart.Plot(
                "The frontier of cost and time",
                clock.axis("Mean time to finish", Chart.Scale.LOG),
                Axes.dollars(
                        "Mean cost",
                        Chart.Scale.LINEAR,
                        Stream.concat(plans.stream().map(Figures::meanCost), budget.stream())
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
                                + Format.percent(result.limits().confidence())
                                + " of runs meet it, so a mean inside the lines is not enough."),
                new Block.Figure(chart),
                new PlanTables(result).frontier(plans.size()));
    }

    static Block.Table alternatives(PlanResult result, List<Alternative> alternatives) {
        String chosen = result.chosen().meetsLimits() ? "chosen" : "closest";
        return new Block.Table(
                List.of("Plan", ">Mean", ">P90", ">Takes", "Capacity", "Why it lost"),
                alternatives.stream()
                        .map(other -> List.of(
                                name(other.figures()) + quote(other.figures().purchase(), result),
                                Format.about(other.figures().meanCost()),
                                Format.about(other.figures().costUsd().p90()),
                                Format.hours(other.figures().meanHours()),
                                other.figures().capacity(),
                                other.chosen()
                                        ? "(" + chosen + ")"
                                        : other.reason().full()))
                        .toList());
    }

    /** What the search could not use, those with one reason together. */
    static List<Block> excluded(PlanResult result) {
        Map<String, List<String>> byReason = result.leftOut().stream()
                .collect(Collectors.groupingBy(
                        left -> left.reason().full(),
                        LinkedHashMap::new,
                        Collectors.mapping(LeftOut::what, Collectors.toList())));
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

    /** Where two of some purchases would have the same name, the start tells them apart. */
    static String twin(Figures plan, List<Alternative> among) {
        long alike = among.stream()
                .filter(other -> other.figures()
                        .purchase()
                        .brief()
                        .equals(plan.purchase().brief()))
                .count();
        return plan.purchase().parts().toBuy().stream()
                .filter(first -> alike > 1)
                .findFirst()
                .map(first -> " from " + LocalDate.ofInstant(first.start(), ZoneOffset.UTC))
                .orElse("");
    }

    /** Beside real offerings, a purchase says which one it is, or that it is none. */
    private static String quote(PurchaseOutline purchase, PlanResult result) {
        if (!purchase.quoted()) {
            return result.chosen().purchase().quoted()
                            && !purchase.parts().toBuy().isEmpty()
                    ? " (not a quote)"
                    : "";
        }
        List<String> ids = purchase.offerings();
        return ids.stream()
                .limit(MOST_IDS)
                .map(Wording::shortId)
                .collect(Collectors.joining(
                        ", ", " (", ids.size() > MOST_IDS ? " and " + (ids.size() - MOST_IDS) + " more)" : ")"));
    }

    private static String name(Figures plan) {
        return Descriptions.size(plan.plan().site(), plan.plan().nodes()) + ", "
                + plan.purchase().brief();
    }
}
