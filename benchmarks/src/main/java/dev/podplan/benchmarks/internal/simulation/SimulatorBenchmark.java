package dev.podplan.benchmarks.internal.simulation;

import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Seconds;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Simulated runs a second of the same {@link Work}. Each method returns the mean seconds of its runs. */
@State(Scope.Benchmark)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(2)
@OperationsPerInvocation(SimulatorBenchmark.RUNS)
public class SimulatorBenchmark {
    /** What a command plays by default. */
    static final int RUNS = 10_000;

    private final RunModel model = Work.model();
    private final RunModel modelWithRanges = Work.modelWithRanges();
    private final Workers twoThreads = new Workers(2);
    private final SsjModel everySave = new SsjModel.EverySave();
    private final SsjModel jumping = new SsjModel.Jumping();
    private final BareLoop bare = new BareLoop();
    private long seed;

    @Benchmark
    public double podplan() {
        return play(model, Workers.single());
    }

    @Benchmark
    public double podplanOnTwoThreads() {
        return play(model, twoThreads);
    }

    @Benchmark
    public double podplanWithRanges() {
        return play(modelWithRanges, Workers.single());
    }

    @Benchmark
    @OperationsPerInvocation(RUNS / 10)
    public double ssjEverySave() {
        return mean(everySave::run, RUNS / 10);
    }

    @Benchmark
    public double ssjJumping() {
        return mean(jumping::run, RUNS);
    }

    @Benchmark
    public double bareLoop() {
        return mean(bare::run, RUNS);
    }

    @TearDown
    public void close() {
        twoThreads.close();
    }

    private double play(RunModel played, Workers workers) {
        return Simulator.run(played, Draws.fresh(++seed, RUNS), workers).hours().mean() * Seconds.HOUR;
    }

    private static double mean(DoubleSupplier run, int runs) {
        double sum = 0;
        for (int i = 0; i < runs; i++) {
            sum += run.getAsDouble();
        }
        return sum / runs;
    }
}
