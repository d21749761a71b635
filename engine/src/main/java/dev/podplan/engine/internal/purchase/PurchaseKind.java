package dev.podplan.engine.internal.purchase;

import java.util.Locale;

/** How nodes are paid for. */
public enum PurchaseKind {
    ON_DEMAND,
    TRAINING_PLAN,
    CAPACITY_BLOCK,
    SPOT;

    public boolean isReservation() {
        return this == TRAINING_PLAN || this == CAPACITY_BLOCK;
    }

    /** As scenarios spell it in a key: {@code on_demand}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
