package dev.podplan.scenarios.internal.scenario;

import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What a step time of one job is about: its instance type, and the keys that say what a step computes. */
public final class JobSubject {
    private JobSubject() {}

    /**
     * As a scenario stands, defaults included, for a new measurement to be marked with. An instance type is left out
     * where the scenario lists several or describes its own, and a model where it is not a preset.
     */
    public static Map<String, String> of(ScenarioSource source, int jobIndex) {
        Revision revision = Revision.of(source.document());
        Map<String, String> subject = new LinkedHashMap<>();
        Set<String> types = Subject.INSTANCE.in(revision);
        if (types.size() == 1 && !revision.has("cluster.hardware")) {
            subject.put("instance", types.iterator().next());
        }
        Section job = read(
                "jobs." + source.jobNames().get(jobIndex),
                new Node.Nothing(source.document().location()),
                revision,
                source.files());
        Subject.WORKLOAD.forEach(key -> job.recorded(key).ifPresent(value -> subject.put(key, value)));
        return subject;
    }

    /**
     * What a point that names no workload is taken to be of: the job's keys in one revision, with the defaults that it
     * had then.
     *
     * @param where the point's {@code nodes} and {@code instance}, which its default batch depends on
     */
    static Map<String, Node> workload(String job, Node where, Revision revision, ScenarioFiles files) {
        Section keys = read(job, where, revision, files);
        List<Section> pointThenJob = Stream.concat(keys.sections("measured").stream(), Stream.of(keys))
                .toList();
        Map<String, Node> inForce = new LinkedHashMap<>();
        for (String key : Subject.WORKLOAD) {
            keys.node(key)
                    .or(() -> pointThenJob.stream()
                            .flatMap(block -> block.recorded(key).stream())
                            .findFirst()
                            .map(text -> new Node.Scalar(text, where.location())))
                    .ifPresent(value -> inForce.put(key, value));
        }
        return inForce;
    }

    /** The job with this in place of its measurements. Problems are left to the scenario's own reading. */
    private static Section read(String job, Node measured, Revision revision, ScenarioFiles files) {
        Node stated = ScenarioTree.remove(
                ScenarioTree.remove(revision.block(job, measured.location()), "measured"), "predicted");
        Section keys = Section.root(ScenarioTree.put(stated, "measured", measured), new Problems());
        TrainingReader.read(
                keys, files, revision.fixedNodes(revision.has(job + ".nodes") ? job + ".nodes" : Subject.NODES.key()));
        return keys;
    }
}
