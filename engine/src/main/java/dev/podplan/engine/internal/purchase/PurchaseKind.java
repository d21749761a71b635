package dev.podplan.engine.internal.purchase;

import java.util.Locale;

/** How nodes are paid for. */
public enum PurchaseKind {
    ON_DEMAND,
    TRAINING_PLAN,
    CAPACITY_BLOCK,
    /** Another vendor's prepaid term. It is always stated with its fee, and never estimated. */
    CONTRACT,
    SPOT;

    public boolean isReservation() {
        return this == TRAINING_PLAN || this == CAPACITY_BLOCK || this == CONTRACT;
    }

    /** As scenarios spell it in a key: {@code on_demand}. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
