package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.HourLine;
import java.util.Map;

/**
 * What many runs of one plan came to. Lines are means, and add up to the mean of their total; the chances are shares of
 * all runs.
 *
 * @param costLines in dollars, without those that are zero in every run
 * @param stopped the share of runs that were given up
 */
public record Outcome(
        int runs,
        Spread costUsd,
        Spread hours,
        Map<CostLine, Double> costLines,
        Map<HourLine, Double> hourLines,
        double interruptions,
        double onTime,
        double withinBudget,
        double withinReservation,
        double stopped,
        Reserved reserved) {

    /**
     * How a reservation was used; all zero without one.
     *
     * @param unusedHours usable hours in which no job ran, on average
     * @param doneAtCutoff the share of the training done at the last cut-off, on average over the runs that overran
     * @param overrunUsd what on-demand nodes cost those runs after that cut-off, on average
     */
    public record Reserved(double usedHours, double unusedHours, double doneAtCutoff, double overrunUsd) {}

    public double cost(CostLine line) {
        return costLines.getOrDefault(line, 0.0);
    }

    public double hours(HourLine line) {
        return hourLines.getOrDefault(line, 0.0);
    }

    /** Training hours over the hours not spent waiting. */
    public double goodput() {
        double held = hours.mean() - hours(HourLine.WAITING);
        return held > 0 ? hours(HourLine.TRAINING) / held : 0;
    }
}
