package dev.podplan.engine.internal.storage;

import dev.podplan.engine.internal.units.Seconds;
import java.time.Duration;

/** How often a job saves. */
public sealed interface Interval {
    /** The whole steps that it comes to, at least one. */
    long steps(double stepSeconds);

    record Steps(long count) implements Interval {
        @Override
        public long steps(double stepSeconds) {
            return count;
        }
    }

    record Time(Duration length) implements Interval {
        @Override
        public long steps(double stepSeconds) {
            return Math.max(1, Math.round(Seconds.of(length) / stepSeconds));
        }
    }
}
