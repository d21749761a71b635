package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.LimitChecks;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.programme.Copy;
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
 * @param unaided how it would do if it could not count on on-demand nodes that nobody has vouched for
 */
record Score(
        Candidate candidate,
        double cost,
        double hours,
        double withinReservation,
        double margin,
        double admissibleMargin,
        int ruledOut,
        double shortfall,
        Unaided unaided) {

    /** The margins by which it finishes, and is on time, without such nodes; 1 where there is no doubt about them. */
    record Unaided(double finishMargin, double onTimeMargin) {
        static final Unaided NO_DOUBT = new Unaided(1, 1);
    }

    static Score of(Scenario scenario, Candidate candidate, RunModel model, Outcome outcome) {
        double confidence = scenario.limits().confidence();
        double margin = 1;
        double admissible = 1;
        int ruledOut = 0;
        double shortfall = 0;
        List<Limit> limits = LimitChecks.on(scenario, candidate.plan());
        for (Limit limit : limits) {
            double over = scenario.limits().margin(LimitChecks.chance(limit, model, outcome));
            margin = Math.min(margin, over);
            admissible = limit.isGoal() ? admissible : Math.min(admissible, over);
            if (over < 0) {
                ruledOut += limit.isGoal() ? 0 : 1;
                shortfall += switch (limit) {
                    case DEADLINE -> Math.max(0, LimitChecks.lateness(model, outcome, confidence)) / horizon(model);
                    case BUDGET ->
                        Math.max(
                                0,
                                model.againstBudget(outcome).at(confidence)
                                                / model.budget().usd()
                                        - 1);
                    case RESERVATION, QUOTA, COMPLETION -> -over;
                };
            }
        }
        return new Score(
                candidate,
                outcome.rankedCost(),
                outcome.hours().mean(),
                outcome.withinReservation(),
                margin,
                admissible,
                ruledOut,
                shortfall,
                candidate.plan().site().purchaseOptions().onDemand().avoided()
                        ? new Unaided(
                                scenario.limits().margin(1 - outcome.onDemand().needed()),
                                scenario.limits().margin(outcome.onTimeUnaided()))
                        : Unaided.NO_DOUBT);
    }

    /** What lateness is measured against: the scenario's deadline, or else the last of the jobs'. */
    private static double horizon(RunModel model) {
        return Double.isFinite(model.deadlineSeconds())
                ? model.deadlineSeconds()
                : model.queue().orElseThrow().copies().stream()
                        .mapToDouble(Copy::deadline)
                        .filter(Double::isFinite)
                        .reduce(Seconds.HOUR, Math::max);
    }

    /** The same score where needing on-demand nodes counts as missing a limit. */
    Score requiringAssurance() {
        double finish = unaided.finishMargin();
        return new Score(
                candidate,
                cost,
                hours,
                withinReservation,
                Math.min(margin, Math.min(finish, unaided.onTimeMargin())),
                Math.min(admissibleMargin, finish),
                ruledOut + (finish < 0 ? 1 : 0),
                shortfall + Math.max(0, -finish),
                Unaided.NO_DOUBT);
    }

    boolean feasible() {
        return margin >= 0;
    }

    boolean admissible() {
        return admissibleMargin >= 0;
    }

    int pieces() {
        return plan().pieces();
    }

    Plan plan() {
        return candidate.plan();
    }
}
