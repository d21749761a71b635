package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.List;

// A component added here is in the JSON of plan, compare and sweep, and is read back from saved results. Make it an
// Optional or a List, which a result saved without it reads as empty. PlanFigures gives it its value.
/**
 * One plan and what it comes to.
 *
 * @param start what the hours count from
 * @param costUsd the whole bill
 * @param hours from the start until the last job is done
 * @param goodput training hours over the hours not spent waiting
 * @param interruptions the mean number in a run
 * @param onTime the share of runs that meet the deadline; 1 without one
 * @param withinBudget the share of runs that keep to the budget; 1 without one
 * @param withinReservation the share of runs that end inside the reservation
 * @param missedLimits the limits that fewer runs meet than the confidence asks for
 */
public record Figures(
        Instant start,
        PlanOutline plan,
        Distribution<CostLine> costUsd,
        Distribution<HourLine> hours,
        Finish finish,
        double goodput,
        double interruptions,
        double onTime,
        double withinBudget,
        double withinReservation,
        boolean meetsLimits,
        List<Limit> missedLimits) {

    /** When the last job is done, at three percentiles of the runs. */
    public record Finish(Instant p10, Instant p50, Instant p90) {}

    public double meanCost() {
        return costUsd.mean();
    }

    public double meanHours() {
        return hours.mean();
    }

    public PurchaseOutline purchase() {
        return plan.purchase();
    }

    public Instant after(double hoursFromStart) {
        return Seconds.after(start, hoursFromStart * Seconds.HOUR);
    }
}
