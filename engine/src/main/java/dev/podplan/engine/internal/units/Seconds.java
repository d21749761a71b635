package dev.podplan.engine.internal.units;

import java.time.Duration;
import java.time.Instant;

/** Conversions between {@code java.time} and the seconds that the simulator counts in. */
public final class Seconds {
    public static final double MINUTE = 60;
    public static final double HOUR = 3600;
    public static final double DAY = 86_400;

    private Seconds() {}

    public static double of(Duration duration) {
        return duration.toSeconds() + duration.toNanosPart() / 1e9;
    }

    public static double between(Instant from, Instant to) {
        return of(Duration.between(from, to));
    }

    public static Duration toDuration(double seconds) {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    /** The instant that many seconds later, to the second. */
    public static Instant after(Instant from, double seconds) {
        return from.plusSeconds(Math.round(seconds));
    }
}
