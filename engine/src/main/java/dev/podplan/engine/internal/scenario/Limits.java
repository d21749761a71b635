package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.units.Money;
import java.time.Instant;
import java.util.Optional;

/**
 * What a plan must meet.
 *
 * @param confidence the chance with which it must meet each limit
 * @param tolerance the share more that a plan may cost if it ends at least a tenth sooner
 */
public record Limits(Optional<Instant> deadline, Optional<Money> budget, double confidence, double tolerance) {
    /** Lets a share such as 3600 of 4000 count as the 90% that it is. */
    private static final double ROUNDING = 1e-9;

    /** By how much a chance exceeds the confidence. */
    public double margin(double chance) {
        return chance - confidence + ROUNDING;
    }

    /** The one meaning of "meets the limit": at least the share of runs that the confidence asks for do. */
    public boolean met(double chance) {
        return margin(chance) >= 0;
    }

    /** Whether there is a deadline or a budget. */
    public boolean anyStated() {
        return deadline.isPresent() || budget.isPresent();
    }

    /** How far a chance near the confidence may be off on so many runs: two standard errors. */
    public double doubt(int runs) {
        return 2 * Math.sqrt(confidence * (1 - confidence) / runs);
    }
}
