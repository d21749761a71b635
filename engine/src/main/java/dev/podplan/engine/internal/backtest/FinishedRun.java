package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.scenario.Scenario;
import java.util.Optional;

/**
 * A training run that somebody finished, as a buyer would have entered it beforehand.
 *
 * @param team who ran it; one team's runs share its habits, and so their errors
 * @param benchmarks the team's source in the tables of throughput, if it has one
 * @param hours that it took on its GPUs
 * @param scenario of one site, with one training job on a fixed number of nodes
 */
public record FinishedRun(
        String id, String team, Optional<String> benchmarks, double hours, Measures measures, Scenario scenario) {

    public FinishedRun withBenchmarks(Optional<String> source) {
        return new FinishedRun(id, team, source, hours, measures, scenario);
    }

    /** What the published hours cover. */
    public enum Measures {
        /** From the first step to the last. */
        WALL_CLOCK,
        /** The hours that the GPUs were held, which is the same for a run on a cluster of its own. */
        GPU_HOURS,
        /** The steps alone, without setup, saves and failures. */
        TRAINING_ONLY
    }
}
