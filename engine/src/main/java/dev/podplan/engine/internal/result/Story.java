package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.units.Money;
import java.util.List;

/** One run, stretch by stretch, for drawing. Times are seconds from the start. */
public record Story(List<Stretch> stretches, List<Double> interruptions, double seconds, Money cost) {
    /** A stretch of training is followed by one of saving that stands for all the {@code saves} made during it. */
    public record Stretch(HourLine line, double from, double to, int saves) {}
}
