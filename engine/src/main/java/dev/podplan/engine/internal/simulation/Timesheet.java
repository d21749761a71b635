package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Money;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The clock of the run being played. It moves only by booking time to a line, so the lines always add up to it. */
final class Timesheet {
    private final double[] seconds = new double[HourLine.values().length];
    private double now;
    private double interruptions;
    private @Nullable List<Story.Stretch> stretches;
    private final List<Double> interruptedAt = new ArrayList<>();

    void begin() {
        Arrays.fill(seconds, 0);
        now = 0;
        interruptions = 0;
    }

    double now() {
        return now;
    }

    double seconds(HourLine line) {
        return seconds[line.ordinal()];
    }

    /** The time for which nodes have been held. */
    double held() {
        return now - seconds(HourLine.WAITING);
    }

    double interruptions() {
        return interruptions;
    }

    void spend(HourLine line, double duration) {
        spendUntil(line, now + duration, 0);
    }

    void spendUntil(HourLine line, double until) {
        spendUntil(line, until, 0);
    }

    void spendUntil(HourLine line, double until, double saves) {
        if (until > now) {
            if (stretches != null) {
                stretches.add(new Story.Stretch(line, now, until, (int) saves));
            }
            seconds[line.ordinal()] += until - now;
            now = until;
        }
    }

    /** Training that had been saved turns out to be lost. */
    void forfeit(double duration) {
        seconds[HourLine.TRAINING.ordinal()] -= duration;
        seconds[HourLine.LOST_WORK.ordinal()] += duration;
    }

    void interrupt(double count) {
        interruptions += count;
        if (stretches != null) {
            interruptedAt.add(now);
        }
    }

    /** From now on, keeps every stretch. */
    void record() {
        stretches = new ArrayList<>();
    }

    Story story(Money cost) {
        return new Story(List.copyOf(Objects.requireNonNull(stretches)), List.copyOf(interruptedAt), now, cost);
    }
}
