package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** Scores candidates on one set of draws, each only once. It is used from one thread, and spreads the work itself. */
final class Scorer {
    private final Scenario scenario;
    private final RunModels models;
    private final int runs;
    private final Draws draws;
    private final Workers workers;
    private final Map<Candidate, Score> scores;
    private final UnaryOperator<Score> view;

    Scorer(Scenario scenario, RunModels models, int runs, Workers workers) {
        this.scenario = scenario;
        this.models = models;
        this.runs = runs;
        this.draws = Draws.stratified(scenario.seed(), runs);
        this.workers = workers;
        this.scores = new LinkedHashMap<>();
        this.view = score -> score;
    }

    private Scorer(Scorer other, UnaryOperator<Score> view) {
        this.scenario = other.scenario;
        this.models = other.models;
        this.runs = other.runs;
        this.draws = other.draws;
        this.workers = other.workers;
        this.scores = other.scores;
        this.view = view;
    }

    /** A scorer for which needing on-demand nodes is a miss. It shares this one's runs, so none is played twice. */
    Scorer requiringAssurance() {
        return new Scorer(this, Score::requiringAssurance);
    }

    List<Score> score(List<Candidate> candidates) {
        List<Candidate> unknown = candidates.stream()
                .filter(candidate -> !scores.containsKey(candidate))
                .distinct()
                .toList();

        Workers within = unknown.size() == 1 ? workers : workers.serial();
        workers.map(unknown, candidate -> {
                    RunModel model = models.of(candidate.plan());
                    return Score.of(scenario, candidate, model, Simulator.run(model, draws, within));
                })
                .forEach(score -> scores.put(score.candidate(), score));
        return candidates.stream()
                .map(candidate -> view.apply(Objects.requireNonNull(scores.get(candidate))))
                .toList();
    }

    Score score(Candidate candidate) {
        return score(List.of(candidate)).get(0);
    }

    boolean has(Candidate candidate) {
        return scores.containsKey(candidate);
    }

    int runs() {
        return runs;
    }

    /** In the order in which they were first scored. */
    List<Score> all() {
        return scores.values().stream().map(view).toList();
    }

    double doubt() {
        return scenario.limits().doubt(runs);
    }
}
