package dev.podplan.engine.internal.result;

/** The further work that a request may ask for. Most take many more simulated runs than the answer itself. */
public enum Analysis {
    /** The changes that would save money. */
    ADVICE,
    /** What each assumption does to the cost and the finish, and the curves of save interval and reserved days. */
    SENSITIVITY,
    /** The histograms of cost and finish alone, which need no further runs. */
    SPREAD,
    /** What falls due in each month. Every result has that, so this only asks to show it. */
    PAYMENTS,
    /** All that the full report shows, which includes the others. */
    PAGE
}
