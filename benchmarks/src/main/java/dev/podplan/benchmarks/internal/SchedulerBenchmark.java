package dev.podplan.benchmarks.internal;

import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One simulated run of a programme on 32 nodes: the dispatcher, and each job with its failures. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@OperationsPerInvocation(SchedulerBenchmark.RUNS)
@SuppressWarnings("NullAway.Init")
public class SchedulerBenchmark {
    static final int RUNS = 500;

    @Param({"10", "100", "1000"})
    public int jobs;

    private RunModel model;

    @Setup
    public void plan() {
        Scenario scenario = MadeUp.read(MadeUp.programme(jobs) + "cluster: {nodes: 32}\nruns: 100\n");
        model = new Planner(Workers.single()).best(scenario, Question.SIMULATE).model();
    }

    @Benchmark
    public Outcome run() {
        return Simulator.run(model, Draws.fresh(1, RUNS), Workers.single());
    }
}
