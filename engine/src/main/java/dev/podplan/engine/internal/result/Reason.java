package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonValue;

/** Why something lost or cannot be used. The search states the facts, and the words are beside each record. */
public sealed interface Reason permits PlanReason, OfferingReason, SizeReason {

    /** With its figures: {@code too late: on time in 40% of runs, not 90%}. */
    @JsonValue
    String full();

    /** For a narrow column: {@code too late}. */
    default String brief() {
        return full();
    }
}
