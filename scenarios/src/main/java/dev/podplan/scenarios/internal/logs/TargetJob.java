package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.scenario.FieldFactors;
import dev.podplan.scenarios.internal.scenario.JobSubject;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.workload.Models;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The job of a scenario that a pilot is meant for.
 *
 * @param index its position among the jobs
 * @param nodes its node count, where the scenario fixes one
 * @param modelled whether the throughput model can scale a pilot of another batch to it
 * @param measured its points so far, as written
 * @param subject the instance type and the workload keys that a pilot of it is taken to have run with
 * @param ownFieldFactor whether the user has given it one
 */
record TargetJob(
        int index,
        Optional<Integer> nodes,
        boolean modelled,
        Map<String, Node> sizes,
        List<Map<String, Object>> measured,
        Map<String, String> subject,
        boolean ownFieldFactor) {
    static final TargetJob NONE = new TargetJob(0, Optional.empty(), true, Map.of(), List.of(), Map.of(), false);

    private static final Location NOWHERE = new Location("calibrate", 0);

    static TargetJob of(ScenarioSource source, Section scenario, Optional<String> name) {
        List<Section> jobs = scenario.sections("jobs");
        List<Section> training = jobs.stream()
                .filter(job -> !job.has("duration") && !job.has("allowance"))
                .toList();
        List<Section> matching = training.stream()
                .filter(job -> name.isEmpty() || name.equals(job.optional("name", Words.TEXT)))
                .toList();
        if (matching.size() != 1) {
            throw new BadInputException(
                    scenario.location("jobs"),
                    "jobs",
                    training.isEmpty()
                            ? "has no training job to give a step time to."
                            : "say with --job NAME which job was measured. Named jobs that train: "
                                    + training.stream()
                                            .flatMap(job -> job.optional("name", Words.TEXT).stream())
                                            .toList());
        }
        return of(source, scenario, jobs, matching.get(0));
    }

    /** The job at this position. */
    static TargetJob at(ScenarioSource source, int index) {
        Section scenario = Section.root(source.document(), new Problems());
        List<Section> jobs = scenario.sections("jobs");
        return of(source, scenario, jobs, jobs.get(index));
    }

    private static TargetJob of(ScenarioSource source, Section scenario, List<Section> jobs, Section job) {
        Map<String, Node> sizes = new HashMap<>();
        Stream.of("sequence_length", "global_batch", "objective")
                .forEach(key -> job.node(key).ifPresent(value -> sizes.put(key, value)));
        return new TargetJob(
                jobs.indexOf(job),
                fixedNodes(job.has("nodes") ? job : scenario.section("cluster")),
                job.has("model"),
                sizes,
                job.sections("measured").stream().map(TargetJob::written).toList(),
                JobSubject.of(source, jobs.indexOf(job)),
                FieldFactors.isStated(source, jobs.indexOf(job)));
    }

    /** The same job, piloted on an instance type that the user names. */
    TargetJob pilotedOn(String instance) {
        Map<String, String> named = new LinkedHashMap<>(Map.of("instance", instance));
        subject.forEach(named::putIfAbsent);
        return new TargetJob(index, nodes, modelled, sizes, measured, named, ownFieldFactor);
    }

    Optional<Integer> sequenceLength() {
        return sizes.containsKey("sequence_length")
                ? Optional.of(workload(Optional.empty()).sequenceLength())
                : Optional.empty();
    }

    /** In sequences; a batch that is given in tokens depends on their length. */
    Optional<Integer> globalBatch(Optional<Integer> length) {
        return sizes.containsKey("global_batch") ? Optional.of(workload(length).globalBatch()) : Optional.empty();
    }

    /** The sizes as the scenario's reader understands them, such as {@code 8k} or {@code 4M tokens}. Any model will do for that. */
    private Workload workload(Optional<Integer> length) {
        Map<String, Node> keys = new HashMap<>(sizes);
        keys.put("model", new Node.Scalar(Models.presets().get(0), NOWHERE));
        keys.put("steps", new Node.Scalar("1", NOWHERE));
        length.ifPresent(tokens -> keys.put("sequence_length", new Node.Scalar(tokens.toString(), NOWHERE)));
        Problems problems = new Problems();
        return TrainingReader.read(
                        Section.root(new Node.Mapping(keys, NOWHERE), problems),
                        ScenarioFiles.in(Path.of("")),
                        List.of())
                .flatMap(Training::recipe)
                .orElseThrow(() -> new BadInputException(problems.list()))
                .workload();
    }

    private static Map<String, Object> written(Section block) {
        Map<String, Object> keys = new LinkedHashMap<>();
        for (String key : block.keys()) {
            if (block.node(key).orElse(null) instanceof Node.Mapping) {
                keys.put(key, written(block.section(key)));
            } else {
                block.optional(key, Words.TEXT)
                        .ifPresent(text ->
                                keys.put(key, text.matches("\\d{1,9}") ? (Object) Integer.valueOf(text) : text));
            }
        }
        return keys;
    }

    private static Optional<Integer> fixedNodes(Section block) {
        return block.node("nodes").orElse(null) instanceof Node.Scalar nodes
                        && nodes.text().matches("[1-9]\\d{0,5}")
                ? Optional.of(Integer.valueOf(nodes.text()))
                : Optional.empty();
    }
}
