package dev.podplan.reports.internal.document;

/** What a result says about the program that made it. */
public final class Version {
    /** The program's release. */
    public static final String NUMBER = "0.2.0";

    /** The {@code version} of scenarios and JSON results. */
    public static final int FORMAT = 1;

    private Version() {}
}
