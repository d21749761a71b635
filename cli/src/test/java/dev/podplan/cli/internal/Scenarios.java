package dev.podplan.cli.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Small scenarios without chance in them, for tests whose answers are worked out by hand. */
final class Scenarios {
    /** 100 hours of training on 4 nodes at $10, with nothing else to pay for or wait for. */
    static final String PLAIN = """
            start: 2027-01-11T11:30Z
            runs: 4
            jobs:
              - name: train
                steps: 36000
                measured: {nodes: 4, step_time: 10s}
                checkpoint: {every: 360 steps, save_time: 0s, load_time: 0s}
            cluster: {nodes: 4, spares: 0, controller: none, setup_time: 0}
            storage: none
            failures: {rate: 0, restart: 0}
            prices: {on_demand: $10}
            """;

    private Scenarios() {}

    /** Runs a command for JSON on the scenario, changed by {@code KEY=VALUE} settings. */
    static Run json(Path folder, String command, String scenario, String... settings) {
        List<Object> args =
                new ArrayList<>(List.of(command, write(folder, "scenario.yaml", scenario), "--format", "json"));
        Stream.of(settings)
                .forEach(setting ->
                        args.addAll(setting.startsWith("--") ? List.of(setting) : List.of("--set", setting)));
        return Run.of(args.toArray());
    }

    static Path write(Path folder, String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
