package dev.podplan.benchmarks.internal;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Reads and plans a programme once, in a new JVM with two threads and a small heap, as the command does. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(
        value = 2,
        jvmArgs = {"-Xmx384m", "-XX:+UseSerialGC"})
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init")
public class ProgrammeBenchmark {
    private static final List<String> MODELS = List.of("llama-3.1-8b", "qwen3-32b", "llama-3.3-70b");

    /** The example, or a number of made-up jobs. */
    @Param({"grant", "300", "1000"})
    public String jobs;

    @Benchmark
    public PlanResult plan() {
        Node document = jobs.equals("grant")
                ? Documents.read(Path.of("../../scenarios/examples/grant.yaml"))
                : Documents.yaml(madeUp(Integer.parseInt(jobs)), "benchmark");
        Scenario scenario = new ScenarioReader(PriceBook.bundled(), Instant.parse("2027-01-01T00:00:00Z"))
                .read(new ScenarioSource(document, Path.of("")));
        try (Workers workers = new Workers(2)) {
            Planner planner = new Planner(workers);
            return Analyst.result(planner.answer(scenario, Question.PLAN), Set.of(), List.of(), Map.of(), planner);
        }
    }

    /** No two jobs are copies. Of every five, two are timed, two train on stated nodes, and one has its size searched. */
    private static String madeUp(int count) {
        SplittableRandom random = new SplittableRandom(count);
        StringBuilder text =
                new StringBuilder("start: 2027-02-01\ndeadline: 330d\npurchase: {options: [training-plan]}\njobs:\n");
        for (int job = 0; job < count; job++) {
            List<String> after = random.ints(job == 0 ? 0 : random.nextInt(3), 0, Math.max(1, job))
                    .mapToObj(earlier -> "j" + earlier)
                    .toList();
            String work = switch (job % 5) {
                case 0, 1 -> "duration: " + random.nextInt(2, 40) + "h, nodes: " + (1 << random.nextInt(4));
                case 2, 3 ->
                    "model: llama-3.1-8b, global_batch: 512, tokens: " + random.nextInt(2, 40) + "B, nodes: "
                            + (1 << random.nextInt(3));
                default ->
                    "model: " + MODELS.get(random.nextInt(MODELS.size())) + ", global_batch: 512, tokens: "
                            + random.nextInt(2, 20) + "B";
            };
            text.append("- {name: j" + job + ", after: " + after + ", " + work + "}\n");
        }
        return text.toString();
    }
}
