package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.Story;
import dev.podplan.engine.internal.units.Money;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The clock of the run being played. It moves only by booking time to a line, so the lines always add up to it. */
final class Timesheet {
    private static final HourLine[] LINES = HourLine.values();

    /** The sheet as it stood at some moment. */
    record Mark(double now, double held, double interruptions, double[] seconds) {}

    private final double[] seconds = new double[LINES.length];
    private double allowedSeconds;
    private double now;
    private double interruptions;
    private @Nullable List<Story.Stretch> stretches;
    private final List<Double> interruptedAt = new ArrayList<>();

    void begin() {
        Arrays.fill(seconds, 0);
        now = 0;
        interruptions = 0;
    }

    /** The run is stopped once it has held nodes for this long. */
    void allow(double heldSeconds) {
        allowedSeconds = heldSeconds;
    }

    void stretchAllowance(double factor) {
        allowedSeconds += (factor - 1) * secondsLeft();
    }

    /** For how much longer the run may hold nodes. */
    double secondsLeft() {
        return allowedSeconds - held();
    }

    /** When nodes that go at {@code closes} must be given up: then, or when the run is stopped. */
    double limit(double closes) {
        return earlier(allowedSeconds + seconds(HourLine.WAITING), closes);
    }

    /** Cheaper than {@link Math#min}, which must also order NaN and the two zeros. */
    static double earlier(double one, double other) {
        return one < other ? one : other;
    }

    double now() {
        return now;
    }

    double seconds(HourLine line) {
        return seconds[line.ordinal()];
    }

    /** Adds the seconds of each line to these sums. */
    void addTo(double[] sums) {
        Tally.addAll(sums, seconds);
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

    /** Books a sum that may be below zero, as that of a field factor under 1 is. */
    void book(HourLine line, double duration) {
        seconds[line.ordinal()] += duration;
        now += duration;
    }

    /** Training that had been saved turns out to be lost. */
    void forfeit(double duration) {
        seconds[HourLine.TRAINING.ordinal()] -= duration;
        seconds[HourLine.LOST_WORK.ordinal()] += duration;
    }

    /** Moves the part of some training time that is due to the field factor to its own line. At 1.25, that is a fifth. */
    void splitOffFieldFactor(double trainingSeconds, double factor) {
        double added = trainingSeconds * (1 - 1 / factor);
        seconds[HourLine.TRAINING.ordinal()] -= added;
        seconds[HourLine.FIELD_FACTOR.ordinal()] += added;
    }

    void interrupt(double count) {
        interruptions += count;
        if (stretches != null) {
            interruptedAt.add(now);
        }
    }

    Mark mark() {
        return new Mark(now, held(), interruptions, seconds.clone());
    }

    /** Books the time since a mark this many times over. No step comes of it, so its training counts as lost. */
    void repeat(Mark mark, double times) {
        double[] present = seconds.clone();
        interrupt(times * (interruptions - mark.interruptions()));
        double until = now + times * (now - mark.now());
        for (HourLine line : LINES) {
            if (line != HourLine.TRAINING && line != HourLine.FIELD_FACTOR && line != HourLine.LOST_WORK) {
                spend(line, times * (present[line.ordinal()] - mark.seconds()[line.ordinal()]));
            }
        }
        spendUntil(HourLine.LOST_WORK, until);
    }

    /** From now on, keeps every stretch. */
    void record() {
        stretches = new ArrayList<>();
    }

    boolean recording() {
        return stretches != null;
    }

    Story story(Money cost) {
        return new Story(List.copyOf(Objects.requireNonNull(stretches)), List.copyOf(interruptedAt), now, cost);
    }
}
