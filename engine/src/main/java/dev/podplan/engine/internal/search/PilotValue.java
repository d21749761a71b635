package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The expected value of perfect information about the step time, which bounds what a pilot run can be worth. */
final class PilotValue {
    private static final int SPEEDS = 15;

    private PilotValue() {}

    /** At each of several equally likely speeds, the chosen purchase against the best one for that speed. */
    static Money worth(Search search, Plan chosen) {
        Scenario scenario = search.scenario();
        SearchSpace space = search.space();
        List<Candidate> candidates = space.candidates(space.clusterSizes());
        List<RunModel> models = candidates.stream()
                .map(candidate -> search.models().of(candidate.plan()))
                .toList();
        RunModel blind = search.models().of(chosen);
        Draws draws = Draws.stratified(scenario.seed(), search.runsFor(10_000, 20, 100));
        List<Double> savings = search.workers()
                .map(Arrays.stream(Percentiles.normalScores(SPEEDS)).boxed().toList(), z -> {
                    Function<RunModel, Outcome> known = model -> Simulator.run(
                            model.withStepSeconds(step -> Uncertain.exactly(step.at(z))),
                            draws,
                            search.workers().serial());
                    double cost = known.apply(blind).costUsd().mean();
                    return cost
                            - IntStream.range(0, candidates.size())
                                    .mapToObj(i -> Score.of(
                                            scenario, candidates.get(i), models.get(i), known.apply(models.get(i))))
                                    .filter(Score::feasible)
                                    .mapToDouble(Score::cost)
                                    .min()
                                    .orElse(cost);
                });
        return new Money(
                Math.max(0, savings.stream().mapToDouble(Double::doubleValue).sum() / SPEEDS));
    }
}
