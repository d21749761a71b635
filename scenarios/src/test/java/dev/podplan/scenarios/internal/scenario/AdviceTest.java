package dev.podplan.scenarios.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.result.Advice;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.prices.PriceBook;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Following a piece of advice saves what it says. {@code BatchAdviceTest} shows it for the advice on the batch. */
class AdviceTest {
    private static final ScenarioReader READER =
            new ScenarioReader(PriceBook.bundled(), Instant.parse("2026-12-25T09:00:00Z"));
    private static final Planner PLANNER = new Planner(Workers.single());

    @Test
    void settingItsKeysAndPlanningAgainSavesWhatItSays() {
        Set<String> kinds = new TreeSet<>();
        SoftAssertions softly = new SoftAssertions();
        for (int seed = 0; seed < Integer.getInteger("podplan.seeds", 3); seed++) {
            String scenario = wasteful(seed);
            ScenarioSource given = ScenarioSource.of(scenario, "test.yaml", Path.of(""));
            PlanResult before = Analyst.result(
                    PLANNER.answer(READER.read(given), Question.PLAN),
                    Set.of(Analysis.ADVICE),
                    List.of(),
                    Map.of(),
                    PLANNER);
            for (Advice advice : before.analyses().advice().orElseThrow()) {
                ScenarioSource changed = given;
                for (String setting : advice.set()) {
                    changed = changed.set(setting, "--set");
                }
                double after = PLANNER.answer(READER.read(changed), Question.PLAN)
                        .best()
                        .cost();

                kinds.add(advice.change());
                softly.assertThat(before.chosen().meanCost() - after)
                        .as("seed %d: %s", seed, advice)
                        .isCloseTo(advice.savesUsd(), within(3 * advice.stdError() + 0.01 * advice.savesUsd()));
            }
        }
        softly.assertAll();
        assertThat(kinds)
                .containsExactlyInAnyOrder(
                        "Save at the best interval",
                        "Write checkpoints from every rank",
                        "Save in the background",
                        "Resize the file system",
                        "Change the number of hot spares",
                        "Begin on on-demand nodes until a reservation starts",
                        "Halve the NCCL timeout",
                        "Detect failures twice as fast",
                        "Halve the time to start a job",
                        "Turn off deep health checks",
                        "Delete the cluster when the run ends",
                        "Resume automatically");
    }

    /**
     * A week or two of training with every bad habit. It pays to begin on demand where the run then ends inside a
     * reservation, since a forgotten cluster costs nothing there.
     */
    private static String wasteful(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int steps = random.nextInt(40_000, 90_000);
        Instant quoted = Instant.parse("2027-01-11T11:30:00Z").plus(Duration.ofDays(steps / 8640 - 1));
        String purchase = List.of(
                        "{options: on-demand}",
                        "{options: [on-demand, training-plan], offerings: [{id: q, nodes: 16, start: %s, end: %s, upfront: $12k}]}"
                                .formatted(quoted, quoted.plus(Duration.ofDays(3))),
                        "{options: training-plan}")
                .get(seed % 3);
        return """
                start: 2027-01-11T11:30Z
                seed: %d
                runs: 100
                jobs:
                  - name: train
                    steps: %d
                    measured: {nodes: 8, step_time: 9s..11s}
                    checkpoint: {every: %d steps, mode: %s, size: %dGB}
                cluster: {nodes: 8, spares: %d, deep_health_check: 2h, idle_after: %dh}
                storage: {throughput: 1000, capacity: 24TiB}
                failures: {rate: %d, hang_share: 40%%, hang_timeout: 30m, detect: 20m, resume: manual}
                tax: %d%%
                purchase: %s
                """.formatted(
                        seed,
                        steps,
                        random.nextBoolean() ? 30 : 3000,
                        seed % 2 == 0 ? "full" : "sharded",
                        random.nextInt(100, 400),
                        random.nextInt(3),
                        random.nextInt(2, 48),
                        random.nextInt(20, 60),
                        random.nextInt(2) * 10,
                        purchase);
    }
}
