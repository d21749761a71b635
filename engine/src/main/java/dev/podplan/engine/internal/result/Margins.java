package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.units.Money;
import java.util.Optional;

/**
 * How much room a decision to prepay has.
 *
 * @param breakEvenUse the share of the usable reserved hours at which the fee equals their on-demand price
 * @param holdsUpTo the most that steps can take, as a multiple of their median, for the run to end inside the reservation
 * @param meetsLimitsUpTo the same for the deadline and the budget; empty without either
 * @param pilotWorth what a pilot before buying would save, on average
 * @param pilotCost of that pilot, on on-demand nodes
 */
public record Margins(
        Optional<Double> breakEvenUse,
        Optional<Double> holdsUpTo,
        Optional<Double> meetsLimitsUpTo,
        Money pilotWorth,
        Money pilotCost) {}
