package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.podplan.engine.internal.billing.Fee;
import java.util.List;

/**
 * How the cost changes with how often to save, and with how long to reserve.
 *
 * @param saveInterval for the longest training job, by ascending interval; empty where there is no other to try
 * @param reservedDays by ascending length; empty where no way to buy has a reservation
 * @param aroundChosen whether the lengths are around the chosen plan, and not around the best reservation that lost
 * @param aroundQuote whether they are priced at the daily fee of a quote
 */
public record Curves(
        List<IntervalPoint> saveInterval,
        List<LengthPoint> reservedDays,
        @JsonIgnore boolean aroundChosen,
        @JsonIgnore boolean aroundQuote) {

    /**
     * The plan with one job saving at another interval.
     *
     * @param everySeconds at the median step time
     */
    public record IntervalPoint(
            String job,
            long everySteps,
            double everySeconds,
            double meanCostUsd,
            double meanHours,
            @JsonIgnore Effect effect) {}

    /**
     * The plan with a reservation of another length.
     *
     * @param upfrontUsd the fee before any discount and tax
     */
    public record LengthPoint(
            double days,
            double upfrontUsd,
            double meanCostUsd,
            double p90CostUsd,
            double withinReservation,
            int runs,
            Fee fee) {}
}
