package dev.podplan.engine.internal.billing;

import java.util.Locale;

/** The lines of the bill. */
public enum CostLine {
    ON_DEMAND("On-demand nodes"),
    RESERVATION("Reservation fee"),
    SPOT("Spot nodes"),
    STORAGE("Storage"),
    CONTROLLER("Controller"),
    CONTROL_PLANE("Control plane"),
    EBS("EBS volumes"),
    ARCHIVE("S3 archive"),
    EXTRAS("Stated extras"),
    /** Below zero. */
    CREDITS("Credits and subsidies"),
    TAX("Tax"),
    SPENT("Already spent");

    private final String label;

    CostLine(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Whether it pays for nodes. */
    public boolean isNodes() {
        return this == ON_DEMAND || this == RESERVATION || this == SPOT;
    }

    /** Whether the cloud charges for it, so that it can have a discount or be paid by a credit. */
    public boolean isCloudCharge() {
        return compareTo(EXTRAS) < 0;
    }

    /** Its name in scenarios and JSON. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
