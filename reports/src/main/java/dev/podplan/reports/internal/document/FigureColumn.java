package dev.podplan.reports.internal.document;

import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.units.Format;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A CSV column of a plan's figures. The tables of plans and those of what-ifs were released with different names for
 * some columns, and programs read both, so each keeps its own. New columns go at the end.
 */
public record FigureColumn(Optional<String> inPlans, Optional<String> inWhatIfs, Function<Figures, Object> value) {
    public static final FigureColumn MEAN_COST = named("mean_cost_usd", "cost_mean_usd", Figures::meanCost);
    public static final FigureColumn P90_COST =
            named("p90_cost_usd", "cost_p90_usd", plan -> plan.costUsd().p90());
    public static final FigureColumn MEAN_HOURS = named("mean_hours", "hours_mean", Figures::meanHours);
    public static final FigureColumn MEETS_LIMITS = both("meets_limits", Figures::meetsLimits);

    private static final List<FigureColumn> ALL = List.of(
            named("platform", "plan_platform", figures -> figures.plan().platform()),
            named("region", "plan_region", figures -> figures.plan().region()),
            named("instance", "plan_instance", figures -> figures.plan().instance()),
            named("nodes", "plan_nodes", figures -> figures.plan().nodes()),
            named("spares", "plan_spares", figures -> figures.plan().spares()),
            named("purchase", "plan_purchase", plan -> plan.purchase().description()),
            whatIfsOnly("assured", plan -> plan.purchase().assured()),
            both("upfront_usd", plan -> plan.purchase().upfrontUsd()),
            MEAN_COST,
            whatIfsOnly("cost_std_error_usd", plan -> plan.costUsd().stdError()),
            named("p10_cost_usd", "cost_p10_usd", plan -> plan.costUsd().p10()),
            named("p50_cost_usd", "cost_p50_usd", plan -> plan.costUsd().p50()),
            P90_COST,
            MEAN_HOURS,
            plansOnly("p10_hours", plan -> plan.hours().p10()),
            named("p50_hours", "hours_p50", plan -> plan.hours().p50()),
            named("p90_hours", "hours_p90", plan -> plan.hours().p90()),
            whatIfsOnly("finish_p50", plan -> plan.finish().p50().toString()),
            whatIfsOnly("finish_p90", plan -> plan.finish().p90().toString()),
            whatIfsOnly("goodput", Figures::goodput),
            whatIfsOnly("interruptions", Figures::interruptions),
            both("on_time", Figures::onTime),
            both("within_budget", Figures::withinBudget),
            both("within_reservation", Figures::withinReservation),
            plansOnly("assured", plan -> plan.purchase().assured()),
            MEETS_LIMITS,
            both("non_refundable_usd", plan -> plan.purchase().fee().taxed().usd()),
            both(
                    "on_time_without_on_demand",
                    plan -> plan.onTimeWithoutOnDemand().orElse(Double.NaN)),
            both(
                    "conditions",
                    plan -> plan.conditions().stream()
                            .map(condition -> Format.word(condition.code()))
                            .collect(Collectors.joining(" "))));

    public static List<FigureColumn> ofPlans() {
        return ALL.stream().filter(column -> column.inPlans.isPresent()).toList();
    }

    public static List<FigureColumn> ofWhatIfs() {
        return ALL.stream().filter(column -> column.inWhatIfs.isPresent()).toList();
    }

    public Object of(Figures figures) {
        return value.apply(figures);
    }

    private static FigureColumn both(String name, Function<Figures, Object> value) {
        return named(name, name, value);
    }

    private static FigureColumn named(String inPlans, String inWhatIfs, Function<Figures, Object> value) {
        return new FigureColumn(Optional.of(inPlans), Optional.of(inWhatIfs), value);
    }

    private static FigureColumn plansOnly(String name, Function<Figures, Object> value) {
        return new FigureColumn(Optional.of(name), Optional.empty(), value);
    }

    private static FigureColumn whatIfsOnly(String name, Function<Figures, Object> value) {
        return new FigureColumn(Optional.empty(), Optional.of(name), value);
    }
}
