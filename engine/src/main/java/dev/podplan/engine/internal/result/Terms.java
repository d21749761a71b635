package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.billing.Accounting;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/** What a scenario says about how its figures are judged and shown. */
public record Terms(StatedLimits limits, ZoneId timezone, Optional<Accounting.Currency> currency) {

    /**
     * What a plan must meet.
     *
     * @param confidence the share of runs that must meet each limit
     */
    public record StatedLimits(Optional<Instant> deadline, Optional<Double> budgetUsd, double confidence) {
        public boolean anyStated() {
            return deadline.isPresent() || budgetUsd.isPresent();
        }
    }

    /** The chance of meeting the deadline, where there is one. */
    public Optional<Double> onTime(Figures figures) {
        return limits.deadline().map(deadline -> figures.onTime());
    }

    /** The chance of meeting the deadline on reserved nodes alone, where there is one. */
    public Optional<Double> onTimeWithoutOnDemand(Figures figures) {
        return limits.deadline().flatMap(deadline -> figures.onTimeWithoutOnDemand());
    }

    /** The chance of keeping to the budget, where there is one. */
    public Optional<Double> withinBudget(Figures figures) {
        return limits.budgetUsd().map(budget -> figures.withinBudget());
    }
}
