package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.podplan.engine.internal.storage.CheckpointMode;
import java.util.Optional;

/** How one job runs. */
@JsonTypeInfo(use = JsonTypeInfo.Id.DEDUCTION)
@JsonSubTypes({@JsonSubTypes.Type(JobOutline.TrainingJob.class), @JsonSubTypes.Type(JobOutline.TimedJob.class)})
public sealed interface JobOutline {
    String name();

    int nodes();

    /**
     * A job that trains.
     *
     * @param stepSeconds the median
     * @param globalBatch the sequences of a step, as the job has it at this size; null for a job without a model
     * @param layout null for a job without a model, as its peak memory is
     * @param peakMemoryGib of the fullest GPU
     */
    record TrainingJob(
            String name,
            int nodes,
            long steps,
            double stepSeconds,
            Optional<Double> tokens,
            Optional<Integer> globalBatch,
            Optional<LayoutKeys> layout,
            Optional<Double> peakMemoryGib,
            Checkpoint checkpoint)
            implements JobOutline {}

    /**
     * Paid time that is not training, at its median.
     *
     * @param allowance a share of all training time, which comes on top of the duration
     */
    record TimedJob(String name, int nodes, double durationSeconds, double allowance) implements JobOutline {}

    /**
     * How a job saves, at the medians.
     *
     * @param saveSeconds the whole write, which in the background modes does not block
     */
    record Checkpoint(
            long everySteps, CheckpointMode mode, Optional<Double> sizeGb, double saveSeconds, double loadSeconds) {}
}
