package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A result as CSV tables. */
final class PlanSheets {
    private static final List<String> PLAN_COLUMNS = List.of(
            "role",
            "platform",
            "region",
            "instance",
            "nodes",
            "spares",
            "purchase",
            "upfront_usd",
            "mean_cost_usd",
            "p10_cost_usd",
            "p50_cost_usd",
            "p90_cost_usd",
            "mean_hours",
            "p10_hours",
            "p50_hours",
            "p90_hours",
            "on_time",
            "within_budget",
            "within_reservation",
            "assured",
            "meets_limits",
            "reason");

    private PlanSheets() {}

    static List<Sheet> of(PlanResult result) {
        Evaluation best = result.best();
        List<List<Object>> plans = new ArrayList<>(List.of(row("chosen", best, "")));
        if (result.question() != Question.SIMULATE) {
            result.alternatives().stream()
                    .filter(other -> !other.reason().isNone())
                    .forEach(other -> plans.add(row(
                            Format.word(other.role()),
                            other.evaluation(),
                            other.reason().full())));
        }
        List<Sheet> sheets = new ArrayList<>(List.of(
                new Sheet("plans", PLAN_COLUMNS, plans),
                new Sheet(
                        "bill",
                        List.of("line", "mean_usd"),
                        best.outcome().costLines().entrySet().stream()
                                .map(line -> List.<Object>of(line.getKey().key(), line.getValue()))
                                .toList()),
                new Sheet(
                        "hours",
                        List.of("line", "mean_hours"),
                        best.outcome().hourLines().entrySet().stream()
                                .map(line -> List.<Object>of(line.getKey().key(), line.getValue()))
                                .toList()),
                new Sheet(
                        "assumptions",
                        List.of("key", "value", "origin", "as_of", "source"),
                        Evidence.of(result).stream()
                                .map(setting -> List.<Object>of(
                                        setting.key(),
                                        setting.value(),
                                        setting.origin(),
                                        Objects.toString(setting.asOf(), ""),
                                        setting.source()))
                                .toList())));
        if (!result.frontier().isEmpty()) {
            sheets.add(new Sheet(
                    "frontier",
                    PLAN_COLUMNS,
                    result.frontier().stream()
                            .map(plan -> row(plan.equals(best) ? "chosen" : "frontier", plan, ""))
                            .toList()));
        }
        if (!result.verdicts().isEmpty()) {
            sheets.add(new Sheet(
                    "offerings",
                    List.of("id", "verdict", "mean_cost_usd", "reason"),
                    result.verdicts().stream()
                            .map(verdict -> List.<Object>of(
                                    verdict.offering().id(),
                                    verdict.kind(),
                                    verdict.evaluation().map(Evaluation::cost),
                                    verdict.reason()))
                            .toList()));
        }
        return sheets;
    }

    private static List<Object> row(String role, Evaluation plan, String reason) {
        Site site = plan.plan().site();
        Outcome outcome = plan.outcome();
        Spread cost = outcome.costUsd();
        Spread hours = outcome.hours();
        return List.of(
                role,
                site.platform().name(),
                site.region(),
                site.instanceName(),
                plan.config().nodes(),
                plan.config().spares(),
                Descriptions.purchase(plan.purchase()),
                plan.purchase().upfront().usd(),
                cost.mean(),
                cost.p10(),
                cost.p50(),
                cost.p90(),
                hours.mean(),
                hours.p10(),
                hours.p50(),
                hours.p90(),
                outcome.onTime(),
                outcome.withinBudget(),
                outcome.withinReservation(),
                plan.assured(),
                plan.meetsLimits(),
                reason);
    }
}
