package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The answer of {@code estimate}: how fast each job is, whether it fits, and where its time and memory go. */
public record EstimateResult(List<JobEstimate> jobs, List<Warning> warnings) {

    /**
     * A training job on one cluster. What only the throughput model knows is empty for a job without a model.
     *
     * @param stepSeconds the median; for a job that does not fit, what it would be if it did
     * @param origin of the step time, for a job that fits, as is what it rests on, the {@code basis}
     * @param reason why it does not fit
     * @param alternatives the next best layouts that fit
     */
    public record JobEstimate(
            String name,
            String instance,
            int nodes,
            Optional<Long> parameters,
            Optional<Long> activeParameters,
            Optional<Rate> tokensPerGpuSecond,
            Optional<Double> stepSeconds,
            Optional<Double> peakMemoryGib,
            boolean fits,
            Optional<LayoutKeys> layout,
            long steps,
            Optional<Integer> sequenceLength,
            Optional<Integer> globalBatch,
            Optional<Double> checkpointGb,
            Optional<Double> mfu,
            @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<Origin> origin,
            @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> basis,
            @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> reason,
            Optional<Map<String, Double>> timeShares,
            Optional<Map<String, Double>> memoryGib,
            List<OtherLayout> alternatives,
            @JsonIgnore Working working) {}

    /**
     * What the text shows of a job beyond its figures.
     *
     * @param unanchored whether the step time is the model's alone, with no measurement behind it
     */
    public record Working(
            Optional<Uncertain> stepSeconds,
            Optional<Workload> workload,
            Optional<Layout> layout,
            Optional<DataSize> usableMemory,
            boolean unanchored) {}

    public record Rate(double p10, double p50, double p90) {}

    /** {@code slower} is the share by which its step is longer than the chosen layout's. */
    public record OtherLayout(
            LayoutKeys layout,
            Optional<Double> stepSeconds,
            double peakMemoryGib,
            @JsonIgnore String description,
            @JsonIgnore double slower) {}
}
