package dev.podplan.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Purchases of several pieces for one job, which is 400 node-hours at any size. On-demand nodes cost $10. */
final class Pieces {
    static final String SCENARIO = """
            name: pieces
            start: 2027-01-11T11:30Z
            deadline: 10d
            runs: 4
            jobs:
            - name: train
              steps: 36000
              measured: [{nodes: 2, step_time: 20s}, {nodes: 4, step_time: 10s}, {nodes: 8, step_time: 5s}]
              checkpoint: {every: 360 steps, save_time: 0s, load_time: 0s}
            cluster: {spares: 0, controller: none, setup_time: 0}
            storage: none
            failures: {rate: 0, restart: 0}
            prices: {on_demand: $10, training_plan: $5, capacity_block: $5}
            """;

    static final String TAIL = "{kind: on-demand, nodes: 4}";

    /** 47 usable hours on 4 nodes, then 23, then 47: the work ends 30 hours into the last. */
    static final String ROW = segments(
            plan(4, 0, 2, "upfront: 900, offering: first"),
            plan(4, 2, 3, "upfront: 400, offering: second"),
            plan(4, 4, 6, "upfront: 700, offering: third"),
            TAIL);

    private Pieces() {}

    static Run json(Path folder, String command, String... settings) {
        return Scenarios.json(folder, command, SCENARIO, settings);
    }

    /** With one space between words, so that neither wrapping nor the width of a column matters. */
    static String screen(Path folder, String command, String... settings) {
        List<Object> args = new ArrayList<>(List.of(command, Scenarios.write(folder, "scenario.yaml", SCENARIO)));
        Stream.of(settings).forEach(setting -> args.addAll(List.of("--set", setting)));
        return Run.of(args.toArray()).out().replaceAll("\\s+", " ");
    }

    static String segments(String... segments) {
        return Stream.of(segments).collect(Collectors.joining(", ", "purchase.segments=[", "]"));
    }

    /** The days count from the scenario's start. */
    static String plan(int nodes, int from, int until, String keys) {
        return "{kind: training-plan, nodes: " + nodes + ", start: 2027-01-" + (11 + from) + "T11:30Z, end: 2027-01-"
                + (11 + until) + "T11:30Z, " + keys + "}";
    }
}
