package dev.podplan.engine.internal.purchase;

/** How nodes are paid for. */
public enum PurchaseKind {
    ON_DEMAND,
    TRAINING_PLAN,
    CAPACITY_BLOCK,
    SPOT;

    public boolean isReservation() {
        return this == TRAINING_PLAN || this == CAPACITY_BLOCK;
    }
}
