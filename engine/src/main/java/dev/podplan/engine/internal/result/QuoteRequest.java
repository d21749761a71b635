package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.purchase.PurchaseKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What to ask AWS for where a chosen reservation is an estimate, and what to do if it has nothing in time.
 *
 * @param nodes of one reservation; several side by side are asked for one by one
 * @param startAfter the earliest start that is of use
 * @param endBefore the end of a reservation that has the latest start; null where any start will do
 * @param extension whether it lengthens the reservation that ends at its start
 * @param larger a faster cluster, whose reservation may start later
 * @param onDemand the same cluster without a reservation
 */
public record QuoteRequest(
        PurchaseKind kind,
        int nodes,
        long hours,
        Instant startAfter,
        Optional<Instant> endBefore,
        boolean extension,
        Optional<Fallback> larger,
        Optional<Fallback> onDemand) {

    /**
     * Another way to run.
     *
     * @param purchase in a few words
     * @param latestStart the last start that meets the deadline; null without one, or where no start does
     */
    public record Fallback(
            int nodes,
            String purchase,
            double meanCostUsd,
            double p90CostUsd,
            Optional<Instant> latestStart,
            List<Limit> missedLimits) {}
}
