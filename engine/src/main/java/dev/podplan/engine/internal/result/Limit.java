package dev.podplan.engine.internal.result;

/** What a plan can miss. */
public enum Limit {
    DEADLINE,
    BUDGET,
    /** Where on-demand nodes are not allowed, the reservation must hold the whole run. */
    RESERVATION,
    /** It holds more nodes than the account may. */
    QUOTA,
    /** Too many runs were given up, or found no on-demand nodes. */
    COMPLETION;

    /** Whether it is a goal that a plan may come near to. A plan that misses any other limit is no answer at all. */
    public boolean isGoal() {
        return this == DEADLINE || this == BUDGET;
    }
}
