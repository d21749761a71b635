package dev.podplan.benchmarks.internal;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.bills.BillTerms;
import dev.podplan.scenarios.internal.bills.UsageTypes;
import dev.podplan.scenarios.internal.logs.Hints;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.tracking.RunFiles;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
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
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Reads a made-up Cost and Usage Report of 100 columns from a gzip file, in a heap too small to hold its rows. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-Xmx64m", "-XX:+UseSerialGC"})
@Warmup(iterations = 1)
@Measurement(iterations = 3)
@SuppressWarnings("NullAway.Init")
public class BillBenchmark {
    private static final Instant START = Instant.parse("2027-01-12T00:00:00Z");
    private static final int HOURS = 240;
    private static final int OTHER_COLUMNS = 93;

    @Param({"100000", "1000000"})
    public int rows;

    private Path file;
    private BillTerms terms;

    @Setup
    public void write() throws IOException {
        Scenario scenario = new ScenarioReader(PriceBook.bundled(), START)
                .read(ScenarioSource.of(Path.of("../../scenarios/examples/track/scenario.yaml")));
        try (Workers workers = new Workers(1)) {
            Evaluation plan = new Planner(workers).best(scenario.withRuns(10), Question.SIMULATE);
            terms = new BillTerms(UsageTypes.of(plan), Optional.empty(), List.of(START));
        }
        file = Files.createTempFile("bill", ".csv.gz");
        String others = ",a-value".repeat(OTHER_COLUMNS);
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(file)), StandardCharsets.UTF_8))) {
            out.write("line_item_usage_start_date,line_item_usage_end_date,line_item_product_code,line_item_usage_type,"
                    + "line_item_resource_id,line_item_usage_amount,line_item_unblended_cost" + others + "\n");
            for (int row = 0; row < rows; row++) {
                Instant from = START.plus(Duration.ofHours(row % HOURS));
                String item =
                        row % 7 == 0 ? "AmazonFSx,USE1-Storage.SSD.1000" : "AmazonSageMaker,USE1-Type" + row % 499;
                out.write(from + "," + from.plus(Duration.ofHours(1)) + "," + item + ",r" + row + ",1,0.005" + others
                        + "\n");
            }
        }
    }

    @TearDown
    public void delete() throws IOException {
        Files.delete(file);
    }

    @Benchmark
    public RunFiles read() {
        return RunFiles.read(List.of(file), terms, Hints.NONE);
    }
}
