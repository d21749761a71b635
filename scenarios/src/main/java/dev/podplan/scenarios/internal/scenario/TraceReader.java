package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.simulation.FailurePolicy;
import dev.podplan.engine.internal.simulation.SpotTrace;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.traces.FaultTrace;
import dev.podplan.scenarios.internal.traces.FaultTraces;
import dev.podplan.scenarios.internal.traces.SpotTraces;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads recorded faults and spot capacity, from a file or from the numbers that plan.yaml keeps of it. */
final class TraceReader {
    private static final Parser<Double> LENGTH =
            Quantities.SECONDS.where(seconds -> seconds >= Seconds.HOUR, "is under an hour, too short to replay.");

    private TraceReader() {}

    static Optional<FailurePolicy.FaultTrace> faults(SiteReading reading, Section failures) {
        if (!failures.has("trace")) {
            return Optional.empty();
        }
        Section trace = failures.section("trace");
        Optional<Integer> nodes = trace.required(
                "nodes", Quantities.integer(1, 1_000_000), "Give the size of the fleet that the trace watched.");
        Optional<FaultTrace> file = reading.file(trace, "file", FaultTraces::read);
        double[] seconds = numbers(trace, "seconds", file.map(FaultTrace::startSeconds));
        double length = length(trace, file.map(FaultTrace::lengthSeconds), seconds);
        return nodes.filter(count -> seconds.length > 0 && length > 0)
                .map(count -> new FailurePolicy.FaultTrace(seconds, length, count));
    }

    static Optional<SpotTrace> spot(SiteReading reading, Section spot) {
        if (!spot.has("trace")) {
            return Optional.empty();
        }
        Section trace = spot.section("trace");
        Optional<String> zone = trace.optional("zone", Words.TEXT);
        var file = reading.file(trace, "file", path -> SpotTraces.read(path, zone));
        double[] seconds = numbers(
                trace,
                "seconds",
                file.map(read -> read.changes().stream()
                        .mapToDouble(change -> change.seconds())
                        .toArray()));
        double[] nodes = numbers(
                trace,
                "nodes",
                file.map(read -> read.changes().stream()
                        .mapToDouble(change -> change.nodes())
                        .toArray()));
        double length = length(trace, file.map(read -> read.lengthSeconds()), seconds);
        if (seconds.length != nodes.length) {
            trace.reject("nodes", "must have one number for each of the seconds.");
        }
        return Optional.of(new SpotTrace(
                seconds, Arrays.stream(nodes).mapToInt(count -> (int) count).toArray(), length));
    }

    private static double[] numbers(Section trace, String key, Optional<double[]> fromFile) {
        Optional<double[]> stated = trace.optional(
                key,
                text -> Arrays.stream(text.strip().split("\\s+", -1))
                        .mapToDouble(Quantities.NUMBER::parse)
                        .toArray());
        fromFile.ifPresent(values -> trace.record(
                key,
                Arrays.stream(values).mapToObj(Format::exact).collect(Collectors.joining(" ")),
                Origin.MEASURED,
                null,
                "a recorded trace"));
        if (!trace.has("file") && !trace.has(key)) {
            trace.reject("file", "is missing. Name the file that holds the trace.");
        }
        return fromFile.or(() -> stated).orElse(new double[0]);
    }

    private static double length(Section trace, Optional<Double> fromFile, double[] seconds) {
        fromFile.ifPresent(length ->
                trace.record("length", Format.exact(length) + "s", Origin.MEASURED, null, "a recorded trace"));
        double length = trace.optional("length", LENGTH).or(() -> fromFile).orElse(0.0);
        boolean ordered = IntStream.range(1, seconds.length).allMatch(i -> seconds[i - 1] <= seconds[i]);
        if (seconds.length > 0 && (!ordered || length <= 0 || seconds[seconds.length - 1] > length)) {
            trace.reject("length", "must reach the trace's last time, and its times must ascend.");
        }
        return length;
    }
}
