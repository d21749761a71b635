package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.podplan.engine.internal.units.Money;
import java.util.Optional;

/**
 * What to do about one offering, and why.
 *
 * @param meanCostUsd of the best plan that buys it; null where it cannot be used at all
 * @param quote its fee as AWS quotes it, where that is known and in dollars
 */
public record Verdict(
        String id,
        Ruling verdict,
        Reasons reason,
        Optional<Double> meanCostUsd,
        @JsonIgnore Optional<Money> quote) {

    /** An offering that is possible meets the limits, but loses. */
    public enum Ruling {
        BUY,
        POSSIBLE,
        REJECTED
    }
}
