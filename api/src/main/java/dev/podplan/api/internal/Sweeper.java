package dev.podplan.api.internal;

import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import dev.podplan.scenarios.internal.whatif.Variations;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Answers {@code sweep}. Each point is read when it is needed, so that none is kept. */
record Sweeper(ScenarioSource source, List<Sweep.Variation> variations, Request request) {

    SweepResult sweep(Mode mode) {
        List<List<Integer>> places = Sweep.places(variations);
        // Where no point can be read the fault is in the scenario or the key, and reading the first again reports it.
        Scenario first = readable(places).findFirst().orElseGet(() -> read(places.get(0)));
        Sweep sweep = new Sweep(variations, mode.question(readable(places), false));
        for (int i = 0; i < places.size(); i++) {
            request.begin(Watcher.Step.POINT, i + 1, places.size());
            try {
                sweep.add(places.get(i), read(places.get(i)), request.planner());
            } catch (BadInputException e) {
                sweep.addInfeasible(
                        places.get(i),
                        e.problems().stream()
                                .map(problem -> problem.key() + ": " + problem.message())
                                .collect(Collectors.joining(" ")));
            }
        }
        return sweep.result(first);
    }

    private Scenario read(List<Integer> place) {
        ScenarioSource changed = source.nextChange();
        for (int key = 0; key < place.size(); key++) {
            changed = changed.set(
                    variations.get(key).key(), variations.get(key).values().get(place.get(key)), Variations.FLAG);
        }
        return request.read(changed);
    }

    private Stream<Scenario> readable(List<List<Integer>> places) {
        return places.stream().flatMap(place -> {
            try {
                return Stream.of(read(place));
            } catch (BadInputException e) {
                return Stream.empty();
            }
        });
    }
}
