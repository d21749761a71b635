package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Offering;
import java.util.Optional;

/** What to do about one offering, and why; the evaluation is empty where it cannot be used at all. */
public record Verdict(Offering offering, Kind kind, String reason, Optional<Evaluation> evaluation) {
    public enum Kind {
        BUY,
        /** It meets the limits, but loses. */
        POSSIBLE,
        REJECTED
    }
}
