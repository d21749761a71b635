package dev.podplan.reports.internal.whatif;

/** The order of a sweep's rows. Points that cannot run come last in all but the first. */
public enum SweepOrder {
    GIVEN,
    COST,
    P90,
    HOURS
}
