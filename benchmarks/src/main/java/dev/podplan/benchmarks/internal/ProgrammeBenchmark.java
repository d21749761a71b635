package dev.podplan.benchmarks.internal;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.input.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
        value = 1,
        jvmArgs = {"-Xmx384m", "-XX:+UseSerialGC"})
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@SuppressWarnings("NullAway.Init")
public class ProgrammeBenchmark {
    /** The example, or a number of made-up jobs. */
    @Param({"grant", "100", "1000"})
    public String jobs;

    @Benchmark
    public PlanResult plan() {
        Scenario scenario = MadeUp.read(
                jobs.equals("grant")
                        ? TextFiles.read(Path.of("../../scenarios/examples/grant.yaml"))
                        : MadeUp.programme(Integer.parseInt(jobs)));
        try (Workers workers = new Workers(2)) {
            Planner planner = new Planner(workers);
            return Analyst.result(planner.answer(scenario, Question.PLAN), Set.of(), List.of(), Map.of(), planner);
        }
    }
}
