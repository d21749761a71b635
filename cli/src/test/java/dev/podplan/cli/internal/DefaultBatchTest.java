package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A batch that is a default follows each size of cluster, and every command shows the one that is used. */
class DefaultBatchTest {
    /** The usual batch of 512 divides over 8 of these nodes only, and 8 take too long. */
    private static final String RANGE = """
            start: 2027-01-11T11:30Z
            runs: 400
            deadline: 16.5d
            jobs: [{name: j, model: llama-3.1-70b, tokens: 100B, field_factor: 1}]
            purchase: {options: [on-demand], quota: {on_demand: 12}}
            cluster: {nodes: 8..12}
            """;

    private static final String BATCH = "plan.jobs.0.global_batch";
    private static final String STEPS = "plan.jobs.0.steps";
    private static final String STEP_SECONDS = "plan.jobs.0.step_seconds";
    private static final String MEASURED = "jobs.j.measured=[{nodes: 8, step_time: 60s}]";

    @TempDir
    Path folder;

    /** 5 sequences on each of 96 GPUs are 480, and 100B / 8,192 / 480 is 25,431.3 steps. */
    @ParameterizedTest
    @ValueSource(strings = {"12", "8,11,12", "8..12", ""})
    void aSizeHasTheSameBatchHoweverTheNodesAreGiven(String nodes) {
        Run plan = json("plan", range(), "cluster.nodes=" + nodes);
        Run stated = json("plan", range(), "cluster.nodes=12", "jobs.j.global_batch=480");

        assertThat(plan.code()).isZero();
        assertThat(plan.number("plan.nodes")).isEqualTo(12);
        assertThat(plan.number(BATCH)).isEqualTo(480);
        assertThat(plan.number(STEPS)).isEqualTo(25_432);
        assertThat(plan.number("cost_usd.mean")).isCloseTo(stated.number("cost_usd.mean"), withinPercentage(0.1));
    }

    @Test
    void aRangeIsNoDearerThanAnyOfItsSizes() {
        double cheapest = IntStream.rangeClosed(9, 15)
                .mapToObj(nodes -> json("plan", range(), "purchase.quota=", "deadline=20d", "cluster.nodes=" + nodes))
                .filter(plan -> plan.code() == 0)
                .mapToDouble(plan -> plan.number("cost_usd.mean"))
                .min()
                .orElseThrow();

        for (String nodes : List.of("9..15", "")) {
            Run plan =
                    json("plan", range(), "purchase.quota=", "deadline=20d", "tolerance=0", "cluster.nodes=" + nodes);
            assertThat(plan.code()).isZero();
            assertThat(plan.number("cost_usd.mean")).isLessThan(cheapest * 1.002);
        }
    }

    @Test
    void aStatedBatchNeverChanges() {
        Run plan = json("plan", range(), "jobs.j.global_batch=512");

        assertThat(plan.code()).isEqualTo(3);
        assertThat(plan.number("plan.nodes")).isEqualTo(8);
        assertThat(plan.number(BATCH)).isEqualTo(512);
    }

    @Test
    void stepsAreTheSameWorkOnEverySizeOfARange() {
        Run plan = json("plan", range(), "jobs.j.steps=23842");

        assertThat(plan.number(STEPS)).isEqualTo(23_842);
        assertThat(plan.number(BATCH)).isEqualTo(512);
    }

    @Test
    void aMeasurementStaysWithTheBatchOfItsOwnNodes() {
        Run spelledOut = json(
                "plan",
                range(),
                "cluster.nodes=12",
                "jobs.j.global_batch=480",
                "jobs.j.measured=[{nodes: 8, step_time: 60s, global_batch: 512}]");

        for (String nodes : List.of("12", "12..13")) {
            Run plan = json("plan", range(), MEASURED, "cluster.nodes=" + nodes);
            assertThat(plan.number(STEP_SECONDS)).isEqualTo(spelledOut.number(STEP_SECONDS));
        }
        Run onItsNodes = json("plan", range(), "cluster.nodes=12..13", "jobs.j.measured=[{nodes: 12, step_time: 50s}]");
        assertThat(onItsNodes.number(STEP_SECONDS)).isEqualTo(50);
        assertThat(onItsNodes.number(BATCH)).isEqualTo(480);
    }

    @Test
    void aMeasurementKeepsItsBatchWhenTheJobIsGivenAnother() {
        Path piloted = Scenarios.write(
                folder, "piloted.yaml", RANGE.replace("field_factor: 1", "measured: [{nodes: 12, step_time: 50s}]"));

        // Twice the 480 sequences that were measured take about twice the time.
        Run plan = json("plan", piloted, "cluster.nodes=12", "jobs.j.global_batch=960");
        Run spelledOut = json(
                "plan",
                piloted,
                "cluster.nodes=12",
                "jobs.j.global_batch=960",
                "jobs.j.measured=[{nodes: 12, step_time: 50s, global_batch: 480}]");

        assertThat(plan.number(STEP_SECONDS))
                .isCloseTo(100, withinPercentage(5))
                .isEqualTo(spelledOut.number(STEP_SECONDS));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jobs.j.measured=", MEASURED})
    void aSavedPlanRepeatsItsFiguresAndFitsTheDefaultAgainOnOtherNodes(String measured) throws IOException {
        Path out = folder.resolve("out");
        Run plan = Run.of("plan", range(), "--set", measured, "--nodes", "12..13", "--out", out, "--format", "json");
        Path saved = out.resolve("plan.yaml");

        Run again = json("simulate", saved);
        assertThat(again.number(BATCH)).isEqualTo(480);
        assertThat(again.number("cost_usd.mean")).isCloseTo(plan.number("cost_usd.mean"), within(0.01));
        try (Stream<Path> files = Files.walk(out.resolve("deploy"))) {
            StringBuilder scripts = new StringBuilder();
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                scripts.append(Files.readString(file));
            }
            assertThat(scripts).contains("global_batch_size 480", "25432");
        }

        // 6 sequences on each of 88 GPUs are 528.
        Run moved = json("plan", saved, "cluster.nodes=", "purchase.segments=", "purchase.quota.on_demand=11");
        Run fresh = json("plan", range(), measured, "cluster.nodes=11");
        assertThat(moved.number(BATCH)).isEqualTo(528);
        assertThat(moved.number(STEP_SECONDS)).isEqualTo(fresh.number(STEP_SECONDS));

        Run underWay = json(
                "plan",
                saved,
                "progress={as_of: 2027-01-15T11:30Z, steps_done: 8000}",
                "cluster.nodes=8",
                "purchase.segments=");
        assertThat(underWay.number(BATCH)).isEqualTo(480);
        assertThat(underWay.number(STEPS)).isEqualTo(25_432);
    }

    @Test
    void aRunUnderWayHasOneBatchAndSaysWhich() {
        Run plan = json("plan", range(), "progress={as_of: 2027-01-12T11:30Z, steps_done: 800}");

        assertThat(plan.number(BATCH)).isEqualTo(512);
        assertThat(plan.each("warnings", "code")).contains("progress-default-batch");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jobs.j.tokens=100B", "jobs.j.tokens="})
    void estimateShowsTheBatchOfEachSize(String amount) {
        Run estimate = json("estimate", range(), amount, "cluster.nodes=8,11,12");

        assertThat(estimate.each("jobs", "global_batch")).containsExactly("512", "528", "480");
    }

    @Test
    void affordCountsInStepsOfThePlansBatch() {
        Run afford = json("afford", range(), "runs=200");
        Run stated = json("afford", range(), "runs=200", "cluster.nodes=12", "jobs.j.global_batch=480");

        assertThat(afford.number(BATCH)).isEqualTo(480);
        assertThat(afford.number("affordable.steps"))
                .isEqualTo(afford.number(STEPS))
                .isCloseTo(stated.number("affordable.steps"), withinPercentage(0.5));
        assertThat(afford.number("affordable.tokens")).isEqualTo(afford.number(STEPS) * 480 * 8192);
    }

    /** Each is the multiple of the replicas that lies nearest to the usual 512, 128 or 2,048. */
    @ParameterizedTest
    @CsvSource({
        "llama-3.1-70b, pretrain, p5.48xlarge, 24, 576", // 3 x 192 GPUs
        "llama-3.1-70b, pretrain, p5.48xlarge, 100, 500", // 5 x 100 replicas of 8 GPUs
        "llama-3.1-405b, pretrain, p5.48xlarge, 1088, 2176", // 2 x 1,088 replicas of 8 GPUs
        "llama-3.1-405b, pretrain, p5.48xlarge, 1408, 2112", // 3 x 704 replicas of 16 GPUs
        "llama-3.1-8b, sft, g5.12xlarge, 11, 132" // 3 x 44 GPUs
    })
    void theBatchDividesOverTheReplicas(String model, String objective, String instance, int nodes, int batch) {
        Run estimate = json(
                "estimate",
                range(),
                "jobs.j.model=" + model,
                "jobs.j.objective=" + objective,
                "cluster.instance=" + instance,
                "cluster.nodes=" + nodes);

        assertThat(estimate.number("jobs.0.global_batch")).isEqualTo(batch);
        assertThat(estimate.text("jobs.0.fits")).isEqualTo("true");
    }

    private Path range() {
        return Scenarios.write(folder, "range.yaml", RANGE);
    }

    /** A command's JSON, with these pairs for {@code --set}. */
    private static Run json(String command, Path scenario, String... changes) {
        List<Object> args = new ArrayList<>(List.of(command, scenario, "--format", "json"));
        Stream.of(changes).forEach(change -> args.addAll(List.of("--set", change)));
        return Run.of(args.toArray());
    }
}
