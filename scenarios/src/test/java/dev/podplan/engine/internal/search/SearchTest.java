package dev.podplan.engine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The search against brute force. It lives in this module because its spaces are easiest to write as scenarios. */
class SearchTest {
    private static final String MIXED = """
            start: 2027-01-11T11:30Z
            jobs: [{model: llama-3.1-8b, tokens: 400B, sequence_length: 4096, global_batch: 1920, field_factor: 1}]
            cluster: {nodes: 4..64, spares: [0, 1, 2]}
            failures: {rate: 6..20, replace: 1h..3h}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"deadline: 9d", "deadline: 30d\npurchase: {options: [training-plan]}"})
    void evolutionAloneComesWithinHalfAPercentOfTheOptimumFor19Of20Seeds(String limits) {
        Scenario scenario = read(MIXED + limits);
        try (Workers workers = new Workers(2)) {
            Speeds speeds = new Speeds();
            SearchSpace space = new SearchSpace(scenario, speeds, workers);
            RunModels models = new RunModels(scenario, speeds);
            List<Score> all = new Scorer(scenario, models, 30, workers).score(space.candidates(space.clusterSizes()));
            Score optimum = Collections.min(all, Ranking.CHEAPEST_FEASIBLE);
            assertThat(optimum.feasible()).isTrue();

            int close = 0;
            int visited = 0;
            for (int seed = 1; seed <= 20; seed++) {
                Scorer scorer = new Scorer(scenario, models, 30, workers);
                new Evolution(space, space.clusterSizes(), scorer).seekCheapest(List.of(), seed);
                Score found = Collections.min(scorer.all(), Ranking.CHEAPEST_FEASIBLE);
                close += found.feasible() && found.cost() <= optimum.cost() * 1.005 ? 1 : 0;
                visited += scorer.all().size();
            }
            long near = all.stream()
                    .filter(score -> score.feasible() && score.cost() <= optimum.cost() * 1.005)
                    .count();
            System.out.println(close + " of 20 seeds; " + visited / 20 + " of " + all.size() + " plans visited; " + near
                    + " are within 0.5%");
            assertThat(close).isGreaterThanOrEqualTo(19);
            assertThat(visited / 20).isLessThan(all.size() / 2);
        }
    }

    @Test
    void nsgaFindsTheFrontierOfTheWholeSpace() {
        Scenario scenario = read(MIXED);
        Speeds speeds = new Speeds();
        SearchSpace space = new SearchSpace(scenario, speeds, Workers.single());
        RunModels models = new RunModels(scenario, speeds);
        List<Score> all =
                new Scorer(scenario, models, 30, Workers.single()).score(space.candidates(space.clusterSizes()));
        for (int seed = 1; seed <= 5; seed++) {
            Scorer evolved = new Scorer(scenario, models, 30, Workers.single());
            new Evolution(space, space.clusterSizes(), evolved).seekFrontier(List.of(), seed);

            assertThat(Ranking.frontier(all, Score::cost, Score::hours, 0.97))
                    .as("seed %d", seed)
                    .allMatch(point -> evolved.all().stream()
                            .anyMatch(found ->
                                    found.cost() <= point.cost() * 1.03 && found.hours() <= point.hours() * 1.03));
        }
    }

    @Test
    void noHandPickedPlanBeatsThePlannersChoice() {
        String job = """
                start: 2027-01-11T11:30Z
                deadline: 16d
                tolerance: 0%
                runs: 4000
                jobs: [{steps: 40000, checkpoint: {size: 900GB, mode: sharded}, measured: [
                  {nodes: 8, step_time: 36s..44s}, {nodes: 16, step_time: 19s..24s}, {nodes: 32, step_time: 11s..14s}]}]
                failures: {rate: 20..60}
                """;
        Planner planner = new Planner(Workers.single());
        Evaluation chosen = planner.best(read(job), Question.PLAN);
        SplittableRandom random = new SplittableRandom(7);
        for (int i = 0; i < 40; i++) {
            ScenarioSource picked = source(job)
                    .set("cluster.nodes", i % 4 == 0 ? "32" : "16", "test")
                    .set(
                            "purchase.days",
                            Integer.toString(i % 4 == 0 ? random.nextInt(4, 8) : random.nextInt(8, 13)),
                            "test")
                    .set("storage.throughput", List.of("250", "500", "1000").get(random.nextInt(3)), "test")
                    .set("storage.capacity", 2400 * random.nextInt(2, 8) + "GiB", "test")
                    .set("jobs.pretrain.checkpoint.every", random.nextInt(100, 600) + " steps", "test");
            Evaluation other = planner.best(read(picked), Question.SIMULATE);
            assertThat(other.meetsLimits() && other.cost() < chosen.cost() * 0.998)
                    .as("pick %d", i)
                    .isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource({"5.04s, 1%, 8", "5.06s, 1%, 4", "5.04s, 0%, 4", "5.2s, 5%, 8"})
    void aPlanThatEndsMuchSoonerWinsWithinTheTolerance(String stepOnEight, String tolerance, int nodes) {
        Scenario scenario = read("""
                tolerance: %s
                runs: 10
                jobs: [{steps: 10000, checkpoint: {save_time: 0s}, measured: [{nodes: 4, step_time: 10s}, {nodes: 8, step_time: %s}]}]
                cluster: {controller: none, setup_time: 0}
                storage: none
                failures: {rate: 0, restart: 0}
                purchase: {options: on-demand}
                """.formatted(tolerance, stepOnEight));
        assertThat(new Planner(Workers.single())
                        .best(scenario, Question.PLAN)
                        .config()
                        .nodes())
                .isEqualTo(nodes);
    }

    private static ScenarioSource source(String text) {
        return new ScenarioSource(Documents.parse(text, "test.yaml"), Path.of(""));
    }

    private static Scenario read(String text) {
        return read(source(text));
    }

    private static Scenario read(ScenarioSource source) {
        return new ScenarioReader(PriceBook.bundled(), Instant.parse("2026-12-25T09:00:00Z")).read(source);
    }
}
