package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.UsageType;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.ProgrammeOutline;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.reports.internal.document.FigureColumn;
import dev.podplan.reports.internal.document.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** A result as CSV tables. */
final class PlanSheets {
    private PlanSheets() {}

    static List<Sheet> of(PlanResult result) {
        Figures best = result.chosen();
        List<List<Object>> plans = new ArrayList<>(List.of(row("chosen", best, "")));
        if (result.question() != Question.SIMULATE) {
            result.alternatives().stream()
                    .filter(other -> !other.chosen())
                    .forEach(other -> plans.add(
                            row(other.role(), other.figures(), other.reason().full())));
        }
        List<String> columns = cells("role", column -> column.inPlans().orElseThrow(), "reason");
        List<Sheet> sheets = new ArrayList<>(List.of(
                new Sheet("plans", columns, plans),
                bill(result),
                Sheet.of(
                        "hours",
                        List.of("line", "mean_hours"),
                        best.hours().lines().entrySet(),
                        line -> List.of(line.getKey().key(), line.getValue())),
                Sheet.of(
                        "assumptions",
                        List.of("key", "value", "origin", "as_of", "source"),
                        result.evidence(),
                        setting -> List.of(
                                setting.key(),
                                setting.value(),
                                setting.origin(),
                                Objects.toString(setting.asOf(), ""),
                                setting.source()))));
        result.programme().ifPresent(programme -> sheets.addAll(List.of(jobs(programme), schedule(best))));
        if (!result.frontier().isEmpty()) {
            sheets.add(Sheet.of(
                    "frontier",
                    columns,
                    result.frontier(),
                    plan -> row(plan.chosen() ? "chosen" : plan.role(), plan.figures(), "")));
        }
        if (!result.verdicts().isEmpty()) {
            sheets.add(Sheet.of(
                    "offerings",
                    List.of("id", "verdict", "mean_cost_usd", "reason"),
                    result.verdicts(),
                    verdict -> List.of(
                            verdict.id(),
                            verdict.verdict(),
                            verdict.meanCostUsd(),
                            verdict.reason().full())));
        }
        if (result.analyses().asked().contains(Analysis.SENSITIVITY)) {
            sheets.add(sensitivity(result.analyses().sensitivity().orElseThrow()));
        }
        return sheets;
    }

    /** A row for each line and month, so that it joins to an invoice. What is already spent belongs to no month. */
    private static Sheet bill(PlanResult result) {
        List<List<Object>> rows = new ArrayList<>();
        result.chosen().costUsd().lines().forEach((line, usd) -> {
            int before = rows.size();
            result.payments()
                    .forEach(month -> month.lines().stream()
                            .filter(charge -> charge.line() == line)
                            .forEach(charge -> rows.add(List.of(
                                    line.key(),
                                    charge.meanUsd(),
                                    month.month(),
                                    charge.usageType().map(UsageType::service),
                                    charge.usageType().map(UsageType::name),
                                    charge.quantity(),
                                    charge.unit(),
                                    charge.usageType().map(UsageType::verified)))));
            if (rows.size() == before) {
                rows.add(List.of(line.key(), usd, "", "", "", "", "", ""));
            }
        });
        return new Sheet(
                "bill",
                List.of(
                        "line",
                        "mean_usd",
                        "month",
                        "service",
                        "usage_type",
                        "quantity",
                        "unit",
                        "usage_type_verified"),
                rows);
    }

    /** The last row is the idle nodes, so that the columns add up to what is paid for. */
    private static Sheet jobs(ProgrammeOutline programme) {
        Stream<List<Object>> jobs = programme.jobs().stream()
                .map(job -> List.of(
                        job.name(),
                        job.copies(),
                        job.share().nodeDays(),
                        job.share().costUsd(),
                        job.finish().p50(),
                        job.finish().p90(),
                        job.onTime(),
                        job.withinReservation()));
        List<Object> idle = List.of(
                "(idle)", "", programme.idle().nodeDays(), programme.idle().costUsd(), "", "", "", "");
        return new Sheet(
                "jobs",
                List.of(
                        "job",
                        "copies",
                        "node_days",
                        "cost_usd",
                        "finish_p50",
                        "finish_p90",
                        "on_time",
                        "within_reservation"),
                Stream.concat(jobs, Stream.of(idle)).toList());
    }

    private static Sheet schedule(Figures plan) {
        return Sheet.of(
                "schedule",
                List.of("name", "job", "nodes", "start_hours", "end_hours", "on_time"),
                plan.plan().jobs(),
                copy -> List.of(
                        copy.name(), copy.job(), copy.nodes(), copy.startHours(), copy.endHours(), copy.onTime()));
    }

    private static Sheet sensitivity(Sensitivity sensitivity) {
        return Sheet.of(
                "sensitivity",
                List.of(
                        "key",
                        "origin",
                        "basis",
                        "low",
                        "high",
                        "low_cost_usd",
                        "high_cost_usd",
                        "low_hours",
                        "high_hours"),
                sensitivity.swings(),
                swing -> List.of(
                        swing.key(),
                        swing.origin(),
                        swing.basis(),
                        swing.low().value(),
                        swing.high().value(),
                        swing.low().effect().costUsd(),
                        swing.high().effect().costUsd(),
                        swing.low().effect().hours(),
                        swing.high().effect().hours()));
    }

    private static List<Object> row(Object role, Figures plan, String reason) {
        return cells(role, column -> column.of(plan), reason);
    }

    /** The reason stays where it was released, before any column that was added since. */
    private static <T> List<T> cells(T role, Function<FigureColumn, T> cell, T reason) {
        List<T> cells = new ArrayList<>(List.of(role));
        for (FigureColumn column : FigureColumn.ofPlans()) {
            cells.add(cell.apply(column));
            if (column.equals(FigureColumn.MEETS_LIMITS)) {
                cells.add(reason);
            }
        }
        return cells;
    }
}
