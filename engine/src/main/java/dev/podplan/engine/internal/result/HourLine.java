package dev.podplan.engine.internal.result;

import java.util.Locale;

/** Where the hours of a run go. */
public enum HourLine {
    WAITING("Waiting for nodes"),
    SETUP("Setup"),
    STARTING("Starting jobs"),
    TRAINING("Training"),
    SAVING("Saving"),
    LOST_WORK("Lost work"),
    RECOVERY("Recovery"),
    NOT_TRAINING("Jobs that do not train");

    private final String label;

    HourLine(String label) {
        this.label = label;
    }

    public String label() {
        return label;
    }

    /** Its name in JSON. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
