package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.Shared;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Published goodput figures and exact results, reproduced through scenario files. docs/accuracy.md has the sources. */
class GoodputValidationTest {
    private static final double DAY = 86_400;

    private static final ScenarioReader READER = new ScenarioReader(PriceBook.bundled(), Run.NOW);

    @TempDir
    Path folder;

    /**
     * Simulates this much work on on-demand nodes at $40 an hour. Steps take a second and loads no time; the changes are
     * given as for {@code --set}. It is the {@code simulate} command without its search for other ways to buy.
     */
    private Outcome simulate(int nodes, double work, int runs, String... changes) throws IOException {
        Path file = Files.writeString(folder.resolve("scenario.yaml"), """
                start: 2027-01-11T11:30Z
                jobs:
                - name: train
                  steps: %1$s
                  measured: {nodes: %2$s, step_time: 1s}
                  checkpoint: {mode: sharded, load_time: 0s}
                cluster: {nodes: %2$s, spares: 0, controller: none, setup_time: 0s}
                storage: none
                failures: {detect: 0s, replace_share: 100%%}
                purchase: {options: [on-demand]}
                prices: {on_demand: $40}
                """.formatted(Math.round(work), nodes));
        ScenarioSource source = ScenarioSource.of(file).set("runs=" + runs, "test");
        for (String setting : String.join(";", changes).split("; *", -1)) {
            source = source.set(setting.startsWith("checkpoint.") ? "jobs.train." + setting : setting, "test");
        }
        return new Planner(Workers.single())
                .best(READER.read(source), Question.SIMULATE)
                .outcome();
    }

    private static String saves(long every, double seconds) {
        return "checkpoint.every=" + every + " steps; checkpoint.save_time=" + seconds + "s";
    }

    private static String recovery(double downtime, double restart) {
        return "failures.replace=" + downtime + "s; failures.restart=" + restart + "s";
    }

    /** Ten million GPU-hours on 256 nodes, with neither rework nor saves in AWS's model. */
    @Test
    void awsSavesAThirdOfTheTimeAnd25MillionDollars() throws IOException {
        double work = 10e6 / (256 * 8) * 3600;
        Outcome manual = simulate(256, work, 1000, "failures.rate=12", saves(1, 0), recovery(280 * 60, 0));
        Outcome hyperPod = simulate(256, work, 1000, "failures.rate=12", saves(1, 0), recovery(40 * 60, 0));

        assertThat(manual.hours().mean() * 3600 / work).isCloseTo(1.5973, within(0.002));
        assertThat(hyperPod.hours().mean() * 3600 / work).isCloseTo(1.0853, within(0.001));
        assertThat(1 - hyperPod.hours().mean() / manual.hours().mean()).isCloseTo(0.3205, within(0.001));
        assertThat(manual.costUsd().mean() - hyperPod.costUsd().mean()).isCloseTo(25.6e6, within(0.1e6));
    }

    /** A single published figure is given the tolerance of its last digits, or that which its assumptions call for. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        // case, nodes, rate, interval, save, downtime, restart, days, formula, lowest and highest accepted
        "AWS daily failure,        256, 3.906,  1200,    0,    0, 600,  30, 0.9862, 0.984,  0.988",
        "SemiAnalysis top tier,      8,  7.68,  3600,    0,  900, 600, 900, 0.9977, 0.9975, 0.9979",
        "SemiAnalysis lower tier,    8,  12.8,  3600,    0, 5400, 900, 900, 0.9905, 0.9902, 0.9906",
        "Meta RSC-1 2k,            256,   6.5,  5582,  300,    0, 300,  90, 0.8911, 0.84,   0.91",
        "Meta RSC-1 4k,            512,   6.5,  3947,  300,    0, 300,  90, 0.8456, 0.84,   0.91",
        "Meta RSC-1 12k fast save, 1500,  6.5,   421,   10,    0, 300,  90, 0.9215, 0.9,    1",
        "Meta RSC-1 12k slow save, 1500,  6.5,  2306,  300,    0, 300,  90, 0.736,  0,      0.9",
        "CoreWeave,                128, 2.135,  3279,   17,   90,  90,  90, 0.9891, 0.97,   0.99",
        "Llama 3,                 2048,  4.21,   600,    5,  180, 300,  54, 0.9172, 0.9,    1",
        "Meta 32k,                4000,   2.3,   120,  0.5,  120, 180,  30, 0.9584, 0.95,   0.97",
        "MegaScale,               1536,   2.3,  1800,    5,  600,   0,  28, 0.9379, 0.9,    1",
        // Its best-case phase timings flatter it: 0.97 was measured.
        "ByteRobust,              1200,  1.62,    60, 0.04,  120,  60,  90, 0.9946, 0.97,   1"
    })
    void publishedRunsLandInTheirRanges(
            String name,
            int nodes,
            double rate,
            long interval,
            double save,
            double downtime,
            double restart,
            double days,
            double formula,
            double lowest,
            double highest)
            throws IOException {
        Outcome run = simulate(
                nodes,
                days * DAY * formula,
                1000,
                "failures.rate=" + rate,
                saves(interval, save),
                recovery(downtime, restart));

        assertThat(run.goodput()).as(name).isBetween(lowest, highest).isCloseTo(formula, within(0.001));
    }

    @Test
    void bloomSavesForAThirdOfAPercentAndFailsOnceAWeek() throws IOException {
        Outcome run =
                simulate(48, 90 * DAY * 0.9835, 1000, "failures.rate=2.98", saves(10_800, 40), recovery(1800, 600));

        assertThat(run.hours(HourLine.SAVING) / run.hours().mean()).isCloseTo(0.0037, within(0.0001));
        assertThat(run.interruptions()).isCloseTo(13, within(0.5));
    }

    /** The expected replay keeps 0.933 of 348 days as work, by the end of a trace that lasts 348.98 days. */
    @Test
    void theInfiniteHbdTraceGives473Interruptions() throws IOException {
        Outcome run = simulate(
                400,
                348 * DAY * 0.933,
                10,
                "failures.trace.nodes=400; failures.trace.file="
                        + Shared.path("data/traces/infinitehbd-fault-trace.json"),
                saves(2400, 60),
                recovery(1200, 600));

        assertThat(run.interruptions()).isEqualTo(473);
        assertThat(run.hours().mean() / 24).isCloseTo(348.98, within(0.2));
    }

    @ParameterizedTest
    @ValueSource(doubles = {60, 600})
    void asyncSavesMatchTheClosedForm(double lag) throws IOException {
        double mtbf = 1000 * DAY / (1024 * 4);
        Outcome run = simulate(1024, 90 * DAY, 1000, "failures.rate=4", async(900, 5, lag), recovery(1500, 600));

        double segment = Math.exp(600 / mtbf) * (mtbf + 1500) * Math.expm1(905 / mtbf);
        assertThat(run.goodput()).isCloseTo(Math.exp(-lag / mtbf) * 900 / segment, within(0.001));
    }

    private static String async(long every, double stall, double lag) {
        return saves(every, lag) + "; checkpoint.mode=async; checkpoint.slowdown=0%; checkpoint.stall=" + stall + "s";
    }

    /** The interval is left to the search, as the oracle takes the best one. */
    @ParameterizedTest
    @CsvSource({"2h, 0.806", "8h, 0.918"})
    void spotMatchesItsOracle(String life, double useful) throws IOException {
        Outcome run = simulate(
                16,
                60 * DAY,
                500,
                "purchase.options=spot; prices.spot=$10; spot.notice=0s; spot.wait=2h; spot.life=" + life,
                "failures.rate=0; checkpoint.save_time=60s",
                recovery(0, 600));

        assertThat(run.goodput()).isCloseTo(useful, within(0.002));
        assertThat(run.costUsd().mean()).isCloseTo(16 * 10 * 60 * 24 / useful, withinPercentage(0.3));
    }

    /**
     * What one change does to the bill, in percent, against the exact formula's table. The search picks the interval unless
     * the change fixes it.
     */
    @ParameterizedTest(name = "{0} nodes")
    @CsvSource({"0, 16, 211, 1.1", "1, 64, 105, 2.5", "2, 256, 52, 6.5", "3, 1024, 26, 18.9"})
    void effectsMoveDollarsAsTheFormulaSays(int column, int nodes, int bestMinutes, double overhead)
            throws IOException {
        String async = "checkpoint.mode=async; checkpoint.slowdown=0%; checkpoint.stall=";
        Map<String, double[]> effects = new LinkedHashMap<>();
        effects.put("failures.rate=2", new double[] {-0.4, -0.9, -2.3, -6.8});
        effects.put("failures.rate=14", new double[] {1.2, 3.3, 9.9, 34.0});
        effects.put("failures.resume=manual; failures.response=245m", new double[] {1.1, 4.3, 17.1, 65.1});
        effects.put("cluster.deep_health_check=2h", new double[] {0.5, 2.1, 8.4, 31.9});
        effects.put("failures.detect=30m", new double[] {0.1, 0.4, 1.7, 6.6});
        effects.put("checkpoint.load_time=13m", new double[] {0.1, 0.2, 0.9, 3.8});
        effects.put("checkpoint.save_time=600s", new double[] {2.1, 4.2, 8.7, 18.8});
        effects.put(async + "5s", new double[] {-0.7, -1.3, -2.6, -5.0});
        effects.put(async + "5s; checkpoint.save_time=600s", new double[] {-0.6, -1.2, -2.0, -2.6});
        effects.put(async + "40s", new double[] {-0.2, -0.3, -0.6, -1.1});
        effects.put("checkpoint.every=" + 2 * bestMinutes + "m", new double[] {0.2, 0.5, 0.9, 1.9});
        effects.put("checkpoint.every=4h", new double[] {0.0, 0.7, 5.5, 33.6});
        effects.put("cluster.spares=1; failures.swap=2m", new double[] {6.2, 1.2, -0.9, -4.7});
        // With gaps on the wall clock, a burst of failures in downtime is free, and 1,024 nodes give -1.6. Our clock
        // runs only while a job is exposed, so that the stated rate is the rate that the job meets.
        effects.put("failures.weibull_shape=0.7", new double[] {0.0, 0.0, -0.3, -0.5});
        double work = 120 * DAY;
        String usual = "failures.rate=4; checkpoint.save_time=60s; failures.detect=5m; " + recovery(1200, 600);

        double base = simulate(nodes, work, 300, usual).costUsd().mean();

        assertThat(100 * (base / (nodes * 40 * work / 3600) - 1)).isCloseTo(overhead, within(0.2));
        for (Map.Entry<String, double[]> effect : effects.entrySet()) {
            double changed =
                    simulate(nodes, work, 300, usual, effect.getKey()).costUsd().mean();
            assertThat(100 * (changed / base - 1))
                    .as(effect.getKey())
                    .isCloseTo(effect.getValue()[column], within(0.5));
        }
    }
}
