package dev.podplan.api;

import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Supplier;

/**
 * What to train, and within which limits. It is immutable, and threads may share it. Its keys are checked when it is
 * answered, and any method may throw {@link ScenarioException}.
 */
public final class Scenario {
    private final ScenarioSource source;

    private Scenario(ScenarioSource source) {
        this.source = source;
    }

    /** Reads a YAML or JSON file. Paths in it are relative to it. */
    public static Scenario load(Path file) {
        return new Scenario(checked(() -> ScenarioSource.of(file)));
    }

    /** A copy with one key changed, as by {@code --set}: {@code with("cluster.nodes", "16")}. An empty value takes it out. */
    public Scenario with(String key, String value) {
        return new Scenario(checked(() -> source.set(key, value, "Scenario.with")));
    }

    /** The cheapest plan that meets the limits, or else the closest: see {@link Result#meetsLimits}. */
    public Result plan() {
        return answer(Question.PLAN);
    }

    /** What one configuration costs. It needs {@code cluster.nodes} fixed, and buys on-demand unless told otherwise. */
    public Result simulate() {
        return answer(Question.SIMULATE);
    }

    /** As {@link #plan}, with a verdict on each offering of {@code purchase.offerings} in the report. */
    public Result reserve() {
        return answer(Question.RESERVE);
    }

    private Result answer(Question question) {
        var scenario = checked(
                () -> new ScenarioReader(PriceBook.load(PriceBook.home(System.getenv())), Instant.now()).read(source));
        try (Workers workers = Result.everyCore()) {
            Planner planner = new Planner(workers);
            return new Result(checked(() -> source.located(() -> planner.answer(scenario, question))), planner);
        }
    }

    private static <T> T checked(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInputException e) {
            throw new ScenarioException(
                    e.problems().stream().map(Problem::toString).toList());
        }
    }
}
