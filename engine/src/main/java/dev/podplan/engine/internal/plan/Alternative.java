package dev.podplan.engine.internal.plan;

/** A plan shown beside the chosen one, with why it lost; the chosen one itself has no reason. */
public record Alternative(Role role, Evaluation evaluation, Reason reason) {
    public enum Role {
        ON_DEMAND,
        LEAN_PLAN,
        WHOLE_PLAN,
        SPOT,
        DAY_SHORTER,
        DAY_LONGER,
        OTHER_SIZE,
        OTHER_SITE;

        /** The ways to buy that every answer shows side by side. */
        public boolean isWayToBuy() {
            return ordinal() <= SPOT.ordinal();
        }
    }
}
