package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Limit;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Seconds;
import java.util.List;

/**
 * How a candidate did on the search's draws.
 *
 * @param margin by how much its worst chance of meeting a limit exceeds the confidence; below 0 it misses
 * @param admissibleMargin the same without the deadline and the budget, which the frontier looks past
 * @param shortfall how far it is from the limits that it misses, as a share of each
 */
record Score(
        Candidate candidate,
        double cost,
        double hours,
        double withinReservation,
        double margin,
        double admissibleMargin,
        double shortfall) {

    static Score of(Scenario scenario, Candidate candidate, RunModel model, Outcome outcome) {
        double confidence = scenario.limits().confidence();
        double margin = 1;
        double admissible = 1;
        double shortfall = 0;
        List<Limit> limits = Limit.on(scenario, candidate.plan());
        for (Limit limit : limits) {
            double over = scenario.limits().margin(limit.chance(outcome));
            margin = Math.min(margin, over);
            admissible = limit == Limit.DEADLINE || limit == Limit.BUDGET ? admissible : Math.min(admissible, over);
            if (over < 0) {
                shortfall += switch (limit) {
                    case DEADLINE ->
                        Math.max(0, outcome.hours().at(confidence) * Seconds.HOUR / model.deadlineSeconds() - 1);
                    case BUDGET -> Math.max(0, outcome.costUsd().at(confidence) / model.budgetUsd() - 1);
                    // A plan that the scenario does not admit is no answer, however near it comes to the deadline.
                    case RESERVATION, QUOTA, COMPLETION -> 1000 - over;
                };
            }
        }
        return new Score(
                candidate,
                outcome.costUsd().mean(),
                outcome.hours().mean(),
                outcome.withinReservation(),
                margin,
                admissible,
                shortfall);
    }

    boolean feasible() {
        return margin >= 0;
    }

    boolean admissible() {
        return admissibleMargin >= 0;
    }

    Plan plan() {
        return candidate.plan();
    }
}
