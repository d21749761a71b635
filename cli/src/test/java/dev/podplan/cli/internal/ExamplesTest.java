package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every example plans, and its plan.yaml repeats the figures. */
class ExamplesTest {
    static final List<String> FIGURES = List.of(
            "cost_usd.mean",
            "cost_usd.p90",
            "hours.mean",
            "hours.p90",
            "on_time",
            "within_reservation",
            "interruptions");

    @TempDir
    Path folder;

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Shared.root().resolve("scenarios/examples"))) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void plansAndRepeats(Path example) {
        Run plan = Run.of("plan", example, "--runs", 1000, "--format", "json");
        assertThat(plan.code()).as(plan.err()).isZero();
        Run again = Scenarios.json(folder, "simulate", plan.text("plan_yaml"));
        FIGURES.forEach(figure -> assertThat(again.text(figure)).as(figure).isEqualTo(plan.text(figure)));
        assertThat(again.each("assumptions", "origin")).contains("default");
    }

    @Test
    void threadsDoNotChangeTheBytes() {
        // Enough sites that the space is evolved rather than enumerated.
        Function<Integer, String> on = threads -> Run.of(
                        "plan",
                        "--model",
                        "llama-3.1-8b",
                        "--tokens",
                        "400B",
                        "--deadline",
                        "12d",
                        "--runs",
                        1200,
                        "--format",
                        "json",
                        "--threads",
                        threads,
                        "--set",
                        "jobs.pretrain.global_batch=1920",
                        "--set",
                        "cluster.spares=0,1,2",
                        "--set",
                        "cluster.platform=hyperpod-slurm,hyperpod-eks,ec2")
                .out();
        assertThat(on.apply(1)).startsWith("{").isEqualTo(on.apply(5));
    }

    @Test
    void theReadmeShowsTheRealAnswerWhichFitsOneScreen() throws IOException {
        List<String> lines = Run.of("plan", Shared.root().resolve("scenarios/examples/llama-70b.yaml"))
                .out()
                .lines()
                .toList();
        assertThat(lines).hasSizeLessThan(36).allMatch(line -> line.length() <= 100);
        assertThat(Files.readAllLines(Shared.root().resolve("README.md"))).containsSequence(lines);
    }

    @Test
    void tokyoWarnsOfItsPriceAndItsCheckpoint() {
        Run run = Run.of("simulate", Shared.root().resolve("scenarios/examples/tokyo.yaml"), "--runs", 10);
        assertThat(run.err().replaceAll("\\s+", " ")).contains("is the EC2 rate", "cannot hold the optimizer state");
    }
}
