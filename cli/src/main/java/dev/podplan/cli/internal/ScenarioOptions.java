package dev.podplan.cli.internal;

import dev.podplan.api.internal.FileAccess;
import dev.podplan.api.internal.PlanningService;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that change a scenario from the command line, and how hard to work on it. */
final class ScenarioOptions {
    static final String SCENARIO = "A YAML or JSON scenario, or - for stdin.";

    static final int MOST_THREADS = 1024;

    @Option(names = "--model", paramLabel = "MODEL", description = "A preset such as llama-3.1-70b, or a config.json.")
    private @Nullable String model;

    @Option(names = "--tokens", paramLabel = "N", description = "Tokens to train on, such as 100B.")
    private @Nullable String tokens;

    @Option(names = "--deadline", paramLabel = "WHEN", description = "From the start (20d), or a date.")
    private @Nullable String deadline;

    @Option(names = "--budget", paramLabel = "USD", description = "Such as 300k.")
    private @Nullable String budget;

    @Option(names = "--nodes", paramLabel = "N", description = "A count, a list (8,16) or a range (4..32).")
    private @Nullable String nodes;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "Change any scenario key: cluster.nodes=16, jobs.pretrain.tokens=200B, a list as a,b. An empty value takes the key out.")
    private List<String> assignments = new ArrayList<>();

    @Option(names = "--runs", paramLabel = "N", description = "Simulated runs, up to 10M (default 10000).")
    private @Nullable String runs;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of all chance (default 1).")
    private @Nullable String seed;

    @Option(names = "--threads", paramLabel = "N", description = "Default: every core. Results do not depend on it.")
    private int threads = Runtime.getRuntime().availableProcessors();

    /** The file, or else a scenario made of the options alone, with the options applied. */
    ScenarioSource source(@Nullable Path file, PlanningService service, Surroundings surroundings) {
        if (file == null && model == null && assignments.isEmpty()) {
            throw new BadInputException(
                    new Location("command line", 0),
                    "",
                    "give a scenario file, or --model and --tokens. podplan init prints a scenario to start from.");
        }
        return applied(file == null ? ScenarioSource.blank() : open(file, service, surroundings));
    }

    static boolean isStdin(Path file) {
        return file.toString().equals("-");
    }

    /** Paths in a scenario from stdin are relative to the current folder. */
    static ScenarioSource open(Path file, PlanningService service, Surroundings surroundings) {
        if (!isStdin(file)) {
            return service.open(file);
        }
        try {
            ScenarioSource source = ScenarioSource.of(TextFiles.read(surroundings.in(), "stdin"), "stdin", Path.of(""));
            // Where the shell has pointed stdin at a file, this names that file, which --out must then leave alone.
            source.files().noted(Path.of("/dev/stdin"));
            return source;
        } catch (IOException e) {
            throw TextFiles.unreadable(Path.of("stdin"), e);
        }
    }

    ScenarioSource applied(ScenarioSource given) {
        String job = "jobs." + given.firstTrainingJob();
        ScenarioSource source = set(
                given,
                job + ".model",
                model != null && Files.isRegularFile(Path.of(model))
                        ? Path.of(model).toAbsolutePath().toString()
                        : model,
                "--model");
        source = set(source, job + ".tokens", tokens, "--tokens");
        source = set(source, "deadline", deadline, "--deadline");
        source = set(source, "budget", budget, "--budget");
        source = set(source, "cluster.nodes", nodes, "--nodes");
        Problems problems = new Problems();
        for (String assignment : assignments) {
            try {
                source = source.set(assignment, "--set");
            } catch (BadInputException e) {
                problems.addAll(e.problems());
            }
        }
        problems.throwIfAny();
        return set(set(source, "runs", runs, "--runs"), "seed", seed, "--seed");
    }

    /** The user's own command may open any file that the user can. */
    PlanningService service(Surroundings surroundings) {
        if (threads < 1 || threads > MOST_THREADS) {
            throw new BadInputException(
                    new Location("--threads", 0), "", threads + " must be from 1 to " + MOST_THREADS + ".");
        }
        return new PlanningService(surroundings.home(), surroundings.clock(), threads, FileAccess.ANYWHERE);
    }

    private static ScenarioSource set(ScenarioSource source, String key, @Nullable String value, String flag) {
        return value == null ? source : source.set(key, value, flag);
    }
}
