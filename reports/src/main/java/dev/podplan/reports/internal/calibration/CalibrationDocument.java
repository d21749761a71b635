package dev.podplan.reports.internal.calibration;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.calibration.Calibration;
import dev.podplan.engine.internal.calibration.History;
import dev.podplan.engine.internal.calibration.NcclPeak;
import dev.podplan.engine.internal.calibration.Timing;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.reports.internal.document.Version;
import java.util.List;
import java.util.Optional;

/** The JSON of {@code calibrate}. What a file does not say is left out. */
@JsonInclude(JsonInclude.Include.NON_ABSENT)
public record CalibrationDocument(
        int version, List<FileRead> files, Optional<Ends> failureRate, String scenario, List<Warning> warnings) {

    record Ends(double p10, double p90) {
        static Ends of(Uncertain value) {
            return new Ends(value.p10(), value.p90());
        }
    }

    record FileRead(
            String path,
            String kind,
            @JsonUnwrapped Optional<Steps> timing,
            @JsonUnwrapped Optional<Bus> network,
            @JsonUnwrapped Optional<Attempts> history) {}

    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    record Steps(
            Optional<Double> stepSeconds,
            Optional<Ends> stepRange,
            boolean upperBound,
            Optional<Double> tokensPerGpuSecond,
            Optional<Double> tokensPerSecond,
            Optional<Double> samplesPerSecond,
            Optional<Integer> gpus,
            Optional<Integer> sequenceLength,
            Optional<Integer> globalBatch,
            long readings,
            int warmUpReadings) {}

    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    record Bus(double busGbPerSecond, Optional<Integer> ranks, boolean usable) {}

    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    record Attempts(
            long attempts,
            long nodeFailures,
            long requeued,
            long failed,
            Optional<Double> elapsedSeconds,
            Optional<Double> nodeDays) {}

    static CalibrationDocument of(Calibration calibration, String scenario) {
        return new CalibrationDocument(
                Version.FORMAT,
                calibration.readings().stream()
                        .map(reading -> new FileRead(
                                reading.path(),
                                reading.kind(),
                                reading.timing().map(CalibrationDocument::steps),
                                reading.network().map(CalibrationDocument::bus),
                                reading.history().map(CalibrationDocument::attempts)))
                        .toList(),
                calibration.failureRate().map(Ends::of),
                scenario,
                calibration.warnings());
    }

    private static Steps steps(Timing timing) {
        return new Steps(
                timing.stepSeconds(),
                timing.range().map(Ends::of),
                timing.upperBound(),
                timing.tokensPerGpuSecond(),
                timing.tokensPerSecond(),
                timing.samplesPerSecond(),
                timing.pilot().gpus(),
                timing.pilot().sequenceLength(),
                timing.pilot().globalBatch(),
                timing.samples(),
                timing.warmUpSamples());
    }

    private static Bus bus(NcclPeak network) {
        return new Bus(network.bus().gbPerSecond(), network.ranks(), network.usable());
    }

    private static Attempts attempts(History history) {
        return new Attempts(
                history.attempts(),
                history.nodeFailures(),
                history.requeued(),
                history.failed(),
                Optional.of(history.elapsedSeconds()).filter(seconds -> seconds > 0),
                Optional.of(history.exposure().nodeDays()).filter(days -> days > 0));
    }
}
