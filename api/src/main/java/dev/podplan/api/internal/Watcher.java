package dev.podplan.api.internal;

import java.nio.file.Path;
import java.util.List;

/** Follows one request, and may stop it. */
public interface Watcher {
    Watcher NOBODY = new Watcher() {};

    /** The parts of the work that are reported. */
    enum Step {
        SEARCH,
        ANALYSIS,
        CASE,
        POINT
    }

    /** Hears of every file that has been read, before the work on it begins. It may throw to refuse the request. */
    default void opened(List<Path> files) {}

    /** The number counts from 1. */
    default void began(Step step, int number, int of) {}

    /**
     * Asked before every simulated run and every task, on any thread, so it must be quick. Once it is true, the request
     * ends with a {@link java.util.concurrent.CancellationException}.
     */
    default boolean cancelled() {
        return false;
    }
}
