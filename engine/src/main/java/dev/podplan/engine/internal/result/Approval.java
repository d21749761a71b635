package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * The figures that an approver signs.
 *
 * @param approveUsd the cost at the confidence, rounded up, but never past a budget that is kept
 * @param nonRefundableUsd the fee after any discount, with its tax
 * @param headroomUsd the budget less the amount to approve; below zero exactly where the budget is missed
 * @param inCurrency only where the scenario has a currency
 * @param orderBy the last moment to order that keeps the planned dates. With no reservation, the last start that meets
 *     the deadline
 * @param pricesAsOf the date of the oldest price in use; null where the scenario states them all
 */
public record Approval(
        double approveUsd,
        double nonRefundableUsd,
        Optional<Double> headroomUsd,
        @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<InCurrency> inCurrency,
        Optional<Instant> orderBy,
        NodeUses uses,
        List<StatedExtra> extras,
        List<JobShare> jobs,
        Optional<LocalDate> pricesAsOf,
        @JsonIgnore double taxShare) {

    /**
     * The same in the payer's currency.
     *
     * @param approve also allows for an uncertain exchange rate. The others are at the median rate
     * @param budget only where it is stated in this currency
     */
    public record InCurrency(String code, double approve, double mean, double nonRefundable, Optional<Double> budget) {}

    /**
     * What the mean cost of the nodes buys, in dollars. The parts add up to the bill's lines for nodes.
     *
     * @param overhead setup, starts, saves, failures, spares, idle time and the field factor
     * @param unusedReservation the part of the fee for reserved hours and nodes that no job used
     * @param idle the part of the overhead for nodes that have no job: beside a smaller one, or after the last
     * @param fieldFactor the part of the overhead for being slower than a benchmark
     */
    public record NodeUses(
            double training,
            double notTraining,
            double overhead,
            double unusedReservation,
            @JsonIgnore double idle,
            @JsonIgnore double fieldFactor) {}

    /** An amount that the scenario adds to the cloud's bill. */
    public record StatedExtra(String name, double usd) {}

    /** One job's mean hours, with its starts, saves and failures, and what the nodes cost meanwhile. */
    public record JobShare(String name, double hours, double costUsd) {}
}
