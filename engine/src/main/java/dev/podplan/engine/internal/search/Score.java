package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.LimitChecks;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.result.Limit;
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
 * @param ruledOut how many limits it misses that are no goal, which makes it no answer however cheap and soon it is
 * @param shortfall how far it is from the limits that it misses, as a share of each
 */
record Score(
        Candidate candidate,
        double cost,
        double hours,
        double withinReservation,
        double margin,
        double admissibleMargin,
        int ruledOut,
        double shortfall) {

    static Score of(Scenario scenario, Candidate candidate, RunModel model, Outcome outcome) {
        double confidence = scenario.limits().confidence();
        double margin = 1;
        double admissible = 1;
        int ruledOut = 0;
        double shortfall = 0;
        List<Limit> limits = LimitChecks.on(scenario, candidate.plan());
        for (Limit limit : limits) {
            double over = scenario.limits().margin(LimitChecks.chance(limit, outcome));
            margin = Math.min(margin, over);
            admissible = limit.isGoal() ? admissible : Math.min(admissible, over);
            if (over < 0) {
                ruledOut += limit.isGoal() ? 0 : 1;
                shortfall += switch (limit) {
                    case DEADLINE ->
                        Math.max(0, outcome.hours().at(confidence) * Seconds.HOUR / model.deadlineSeconds() - 1);
                    case BUDGET -> Math.max(0, outcome.costUsd().at(confidence) / model.budgetUsd() - 1);
                    case RESERVATION, QUOTA, COMPLETION -> -over;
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
                ruledOut,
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
