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
    /** Whether there is a deadline or a budget. */
    public boolean anyStated() {
        return deadline.isPresent() || budget.isPresent();
    }

    /** How far a chance near the confidence may be off on so many runs: two standard errors. */
    public double doubt(int runs) {
        return 2 * Math.sqrt(confidence * (1 - confidence) / runs);
    }
}
