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

    /** Its name in scenarios and JSON. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
