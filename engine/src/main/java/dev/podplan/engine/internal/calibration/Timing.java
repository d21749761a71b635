package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.units.Uncertain;
import java.util.Optional;

/**
 * How fast a pilot run trained. Each figure is present where the log gives it, or gives what it follows from.
 *
 * @param stepSeconds the median after warm-up, or a whole run's mean where {@code upperBound} is set
 * @param range for the average step of a long run; empty where the log is too poor to plan on
 * @param upperBound whether the time includes start-up, saves and evaluation
 * @param lastStep the furthest that the log shows; empty where it does not number its steps
 */
public record Timing(
        Optional<Double> stepSeconds,
        Optional<Uncertain> range,
        boolean upperBound,
        Optional<Double> tokensPerGpuSecond,
        Optional<Double> tokensPerSecond,
        Optional<Double> samplesPerSecond,
        Pilot pilot,
        long samples,
        int warmUpSamples,
        Optional<Long> lastStep) {

    /** The size of the run that was measured. */
    public record Pilot(
            Optional<Integer> nodes,
            Optional<Integer> gpus,
            Optional<Integer> sequenceLength,
            Optional<Integer> globalBatch) {

        public Optional<Double> tokensPerStep() {
            return sequenceLength.flatMap(length -> globalBatch.map(batch -> (double) length * batch));
        }
    }
}
