package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.Timing;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.draft.Entry;
import dev.podplan.scenarios.internal.workload.PilotDefaults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Turns pilots into a job's {@code measured} points, with the batch that they hold for and a factor for what they cannot show. */
final class MeasuredSteps {
    private final TargetJob job;
    private final List<Warning> warnings;
    private final Map<Point, Uncertain> ranges = new LinkedHashMap<>();
    private final List<Entry> sizes = new ArrayList<>();
    private final List<String> sources = new ArrayList<>();
    private Optional<Integer> sequenceLength;
    private Optional<Integer> globalBatch = Optional.empty();

    /** With a batch only where that is not the job's. */
    private record Point(int nodes, Optional<Integer> batch) {}

    MeasuredSteps(TargetJob job, List<Warning> warnings) {
        this.job = job;
        this.warnings = warnings;
        this.sequenceLength = job.sequenceLength();
    }

    void add(String path, Timing.Pilot pilot, Uncertain range) {
        Optional<Integer> nodes = pilot.gpus().isPresent() ? pilot.nodes() : job.nodes();
        if (pilot.gpus().isEmpty()) {
            warn(
                    "nodes-unknown",
                    path + ": does not say how many nodes it ran on. "
                            + nodes.map(count ->
                                            "The scenario's " + count + " are assumed; if that is wrong, add --nodes.")
                                    .orElse("Add --nodes to get the scenario line for " + written(range) + "."));
        }
        if (nodes.isEmpty()) {
            return;
        }
        adoptSizes(path, pilot);
        sources.add(path);
        Optional<Integer> otherBatch = pilot.globalBatch().filter(batch -> !globalBatch.equals(Optional.of(batch)));
        // Where the throughput model cannot scale a step, its time is taken to grow with its tokens.
        double factor =
                ratio(sequenceLength, pilot.sequenceLength()) * (job.modelled() ? 1 : ratio(globalBatch, otherBatch));
        if (factor != 1) {
            warn(
                    "other-batch",
                    path + ": ran with another sequence length or batch than the job. Its time is multiplied by "
                            + Format.number(factor)
                            + ", which is only an estimate: measure the job as it will run before buying.");
        }
        ranges.merge(
                new Point(nodes.get(), otherBatch.filter(unused -> job.modelled())),
                range.times(factor),
                (one, other) -> {
                    warn(
                            "several-pilots",
                            path + ": is not the only pilot on " + Format.count(nodes.get(), "node")
                                    + ". The range spans them all.");
                    return Uncertain.range(Math.min(one.p10(), other.p10()), Math.max(one.p90(), other.p90()));
                });
    }

    /** A job that states no sizes takes the first pilot's, since a step time means nothing without them. */
    private void adoptSizes(String path, Timing.Pilot pilot) {
        if (sequenceLength.isEmpty() && pilot.sequenceLength().isPresent()) {
            sequenceLength = pilot.sequenceLength();
            sizes.add(new Entry("job.sequence_length", sequenceLength.get(), "as in the run of " + path));
        }
        globalBatch = globalBatch.or(() -> job.globalBatch(sequenceLength));
        if (globalBatch.isEmpty() && pilot.globalBatch().isPresent()) {
            globalBatch = pilot.globalBatch();
            sizes.add(new Entry("job.global_batch", globalBatch.get(), "as in the run of " + path));
        }
    }

    private static double ratio(Optional<Integer> wanted, Optional<Integer> measured) {
        return wanted.flatMap(size -> measured.map(other -> (double) size / other))
                .orElse(1.0);
    }

    List<Entry> entries() {
        if (ranges.isEmpty()) {
            return List.of();
        }
        List<Map<String, Object>> points = known();
        ranges.forEach((point, range) -> {
            Map<String, Object> keys = find(point, points);
            keys.put("step_time", written(range));
            subject(point).forEach(keys::putIfAbsent);
        });
        List<Entry> entries = new ArrayList<>(sizes);
        entries.add(measured(points, "from " + String.join(", ", sources)));
        if (!job.ownFieldFactor()) {
            entries.add(new Entry(
                    "job.field_factor",
                    PilotDefaults.fieldFactor().value(),
                    "for hangs, rollbacks and debugging, which a pilot cannot show"));
        }
        return entries;
    }

    /** The job's points with one that the job itself has shown. That is no rough pilot, so it keeps more digits. */
    Entry with(int nodes, Uncertain seconds, String comment) {
        globalBatch = job.globalBatch(sequenceLength);
        Point point = new Point(nodes, Optional.empty());
        List<Map<String, Object>> points = known();
        Map<String, Object> keys = find(point, points);
        keys.put("step_time", Entry.range(seconds, 6, "s"));
        // A point without a layout is of the job's own.
        keys.remove("layout");
        return measured(points, comment);
    }

    private List<Map<String, Object>> known() {
        List<Map<String, Object>> points = new ArrayList<>();
        job.measured().forEach(point -> points.add(new LinkedHashMap<>(point)));
        return points;
    }

    private static Entry measured(List<Map<String, Object>> points, String comment) {
        return new Entry("job.measured", points.size() == 1 ? points.get(0) : points, comment);
    }

    /** What the pilot ran on, so that its time does not pass for that of a job that is changed later. */
    private Map<String, Object> subject(Point point) {
        Map<String, Object> subject = new LinkedHashMap<>(job.subject());
        // A size that neither the job nor the log gives is not known, whatever its default is.
        subject.keySet().removeAll(List.of("sequence_length", "global_batch"));
        if (!job.subject().isEmpty()) {
            sequenceLength.ifPresent(tokens -> subject.put("sequence_length", tokens));
            point.batch().or(() -> globalBatch).ifPresent(batch -> subject.put("global_batch", batch));
        }
        return subject;
    }

    /** The job's own point of this size and subject, or else a new one at the end of the list. */
    private Map<String, Object> find(Point point, List<Map<String, Object>> points) {
        for (Map<String, Object> known : points) {
            Optional<Object> batch =
                    Optional.ofNullable(known.get("global_batch")).or(() -> globalBatch);
            boolean sameSubject = subject(point).entrySet().stream()
                    .allMatch(key -> String.valueOf(known.getOrDefault(key.getKey(), key.getValue()))
                            .replaceFirst("^ml\\.", "")
                            .equalsIgnoreCase(key.getValue().toString()));
            if (sameSubject
                    && Objects.equals(known.get("nodes"), point.nodes())
                    && Objects.equals(
                            batch.orElse(0), point.batch().or(() -> globalBatch).orElse(0))) {
                return known;
            }
        }
        Map<String, Object> added = new LinkedHashMap<>(Map.of("nodes", point.nodes()));
        point.batch().ifPresent(batch -> added.put("global_batch", batch));
        points.add(added);
        return added;
    }

    private static String written(Uncertain seconds) {
        return Format.significant(seconds.p10(), 3) + "s.." + Format.significant(seconds.p90(), 3) + "s";
    }

    private void warn(String code, String message) {
        warnings.add(new Warning(code, message));
    }
}
