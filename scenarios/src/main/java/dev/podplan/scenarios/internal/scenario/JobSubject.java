package dev.podplan.scenarios.internal.scenario;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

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
                revision,
                source.files(),
                source.document().location());
        Subject.WORKLOAD.forEach(key -> job.recorded(key).ifPresent(value -> subject.put(key, value)));
        return subject;
    }

    /** The job's workload keys in one revision, with the defaults that it had then. */
    static Map<String, Node> workload(String job, Revision revision, ScenarioFiles files, Location place) {
        Section keys = read(job, revision, files, place);
        Map<String, Node> inForce = new LinkedHashMap<>();
        for (String key : Subject.WORKLOAD) {
            keys.node(key)
                    .or(() -> keys.recorded(key).map(text -> new Node.Scalar(text, place)))
                    .ifPresent(value -> inForce.put(key, value));
        }
        return inForce;
    }

    /** Problems are left to the scenario's own reading. */
    private static Section read(String job, Revision revision, ScenarioFiles files, Location place) {
        Node stated = ScenarioTree.remove(ScenarioTree.remove(revision.block(job, place), "measured"), "predicted");
        Section keys = Section.root(stated, new Problems());
        TrainingReader.read(
                keys, files, revision.fixedNodes(revision.has(job + ".nodes") ? job + ".nodes" : Subject.NODES.key()));
        return keys;
    }
}
