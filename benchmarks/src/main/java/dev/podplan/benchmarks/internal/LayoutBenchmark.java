package dev.podplan.benchmarks.internal;

import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time and memory of one layout, and the search over all layouts of one cluster. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init")
public class LayoutBenchmark {
    private static final int NODES = 64;

    @Param({"llama-3.1-70b", "llama-3.1-405b", "deepseek-v3"})
    public String model;

    private Training training;
    private Instance instance;
    private Constants constants;
    private Prediction best;

    @Setup
    public void read() {
        Section job = Section.root(Documents.yaml("{steps: 1, model: " + model + "}", "benchmark"), new Problems());
        training = TrainingReader.read(job, ScenarioFiles.in(Path.of("")), List.of(NODES))
                .orElseThrow();
        instance = Instances.byName().parse("p5.48xlarge");
        constants = training.recipe().orElseThrow().constants();
        best = SpeedModel.estimate(training, instance, NODES, 0).prediction().orElseThrow();
    }

    @Benchmark
    public Prediction oneLayout() {
        return Prediction.of(best.workload(), best.layout(), best.machine(), constants);
    }

    @Benchmark
    public Speed search() {
        return SpeedModel.at(training, instance, NODES);
    }
}
