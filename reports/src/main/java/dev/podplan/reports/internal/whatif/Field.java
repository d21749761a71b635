package dev.podplan.reports.internal.whatif;

import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.whatif.Figures;
import java.util.Locale;
import java.util.function.Function;

/** A column of the CSV tables of {@code compare} and {@code sweep}. Its name is the constant's, in lower case. */
enum Field {
    PLAN_PLATFORM(figures -> figures.cluster().platform()),
    PLAN_REGION(figures -> figures.cluster().region()),
    PLAN_INSTANCE(figures -> figures.cluster().instance()),
    PLAN_NODES(figures -> figures.cluster().nodes()),
    PLAN_SPARES(figures -> figures.cluster().spares()),
    PLAN_PURCHASE(figures -> Descriptions.purchase(figures.purchase())),
    ASSURED(Figures::assured),
    UPFRONT_USD(figures -> figures.purchase().upfront().usd()),
    COST_MEAN_USD(figures -> figures.costUsd().mean()),
    COST_STD_ERROR_USD(figures -> figures.costUsd().stdError()),
    COST_P10_USD(figures -> figures.costUsd().p10()),
    COST_P50_USD(figures -> figures.costUsd().p50()),
    COST_P90_USD(figures -> figures.costUsd().p90()),
    HOURS_MEAN(figures -> figures.hours().mean()),
    HOURS_P50(figures -> figures.hours().p50()),
    HOURS_P90(figures -> figures.hours().p90()),
    FINISH_P50(figures -> figures.after(figures.hours().p50()).toString()),
    FINISH_P90(figures -> figures.after(figures.hours().p90()).toString()),
    GOODPUT(Figures::goodput),
    INTERRUPTIONS(Figures::interruptions),
    ON_TIME(figures -> figures.onTime().orElse(1.0)),
    WITHIN_BUDGET(figures -> figures.withinBudget().orElse(1.0)),
    WITHIN_RESERVATION(Figures::withinReservation),
    MEETS_LIMITS(Figures::meetsLimits);

    @SuppressWarnings("ImmutableEnumChecker") // each is a function without state
    private final Function<Figures, Object> value;

    Field(Function<Figures, Object> value) {
        this.value = value;
    }

    Object of(Figures figures) {
        return value.apply(figures);
    }

    String column() {
        return name().toLowerCase(Locale.ROOT);
    }
}
