package dev.podplan.scenarios.internal.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.calibration.PilotLimits;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.CsvFiles;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.workload.PilotDefaults;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/** Repeats the derivation of the field factor that {@code calibrate} writes. */
class PilotFactorTest {
    private static final ScenarioReader READER = new ScenarioReader(PriceBook.bundled(), Instant.EPOCH);

    /** Each run's factor is its simulated goodput over its published one. The range is their P10 and P90. */
    @Test
    void theRangeIsWhatLongRunsLostBeyondTheSimulator() {
        PilotLimits limits = PilotDefaults.limits();
        double drift = limits.drift().between(1, 1).median();
        double[] logFactors =
                CsvFiles.rows(TextFiles.bundled("throughput/goodput.csv"), "goodput.csv", "goodput", new Problems())
                        .stream()
                        .mapToDouble(run -> Math.log(simulatedGoodput(run)
                                / run.get("goodput", Quantities.NUMBER)
                                // Slower steps are already in the range of a measured step time.
                                / (run.get("holds_drift", Words.BOOLEAN) ? drift : 1)))
                        .toArray();
        assertThat(logFactors).hasSize(7);
        assertThat(Math.exp(Percentiles.of(logFactors, 10)))
                .isCloseTo(limits.fieldFactor().p10(), within(0.01));
        assertThat(Math.exp(Percentiles.of(logFactors, 90)))
                .isCloseTo(limits.fieldFactor().p90(), within(0.01));
    }

    /** With the run's published inputs; where it has none, with the default recovery and the best interval. */
    private static double simulatedGoodput(Section run) {
        double work = run.get("days", Quantities.NUMBER) * run.get("goodput", Quantities.NUMBER) * Seconds.DAY;
        String text = """
                runs: 200
                jobs:
                  - name: train
                    steps: %1$s
                    measured: {nodes: %2$s, step_time: 1s}
                    checkpoint: {mode: sharded, save_time: %3$ss, load_time: 0s}
                cluster: {nodes: %2$s, spares: 0, setup_time: 0s}
                storage: none
                failures: {rate: %4$s}
                """.formatted(
                        Math.round(work),
                        run.get("nodes", Words.TEXT),
                        run.get("save_time", Words.TEXT),
                        run.get("rate", Words.TEXT));
        ScenarioSource source = ScenarioSource.of(text, "goodput.csv", Path.of(""));
        if (run.has("every")) {
            source = source.set("jobs.train.checkpoint.every", run.get("every", Words.TEXT) + " steps", "test")
                    .set("failures.detect=0s", "test")
                    .set("failures.replace_share=100%", "test")
                    .set("failures.replace", run.get("downtime", Words.TEXT) + "s", "test")
                    .set("failures.restart", run.get("restart", Words.TEXT) + "s", "test");
        }
        return new Planner(Workers.single())
                .best(READER.read(source), Question.SIMULATE)
                .outcome()
                .goodput();
    }
}
