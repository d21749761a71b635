package dev.podplan.engine.internal.plan;

/** A plan shown beside the chosen one, with why it lost; the reason is empty for the chosen one itself. */
public record Alternative(Role role, Evaluation evaluation, String reason) {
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
