package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import java.util.List;

/**
 * A plan and what it comes to on fresh draws.
 *
 * @param assured whether it needs no on-demand or spot nodes, at the scenario's confidence
 * @param missed the limits that it clearly misses
 */
public record Evaluation(Plan plan, RunModel model, Outcome outcome, boolean assured, List<Limit> missed) {
    /** A chance this far below the confidence is a miss, however few the runs. */
    private static final double WIDEST_DOUBT = 0.01;

    public static Evaluation of(Scenario scenario, Plan plan, RunModel model, int runs, Workers workers) {
        Outcome outcome = Simulator.run(model, Draws.fresh(scenario.seed(), runs), workers);
        double confidence = scenario.limits().confidence();
        double least = confidence - Math.min(WIDEST_DOUBT, scenario.limits().doubt(runs));

        boolean assured = plan.purchase().reservedOnly() && outcome.withinReservation() >= least;
        Plan listed = plan;
        if (plan.purchase().segments().stream()
                        .allMatch(segment -> segment.span().isPresent())
                && plan.site().purchaseOptions().allowsOnDemand(plan.config().heldNodes())
                && outcome.withinReservation() < least) {
            listed = plan.with(plan.purchase()
                    .plus(List.of(Segment.untilDone(
                            PurchaseKind.ON_DEMAND, plan.config().heldNodes()))));
        }
        return new Evaluation(
                listed,
                model,
                outcome,
                assured,
                Limit.on(scenario, plan).stream()
                        .filter(limit -> limit.chance(outcome) < least)
                        .toList());
    }

    public boolean meetsLimits() {
        return missed.isEmpty();
    }

    /** Whether most runs were stopped unfinished, so that their cost and hours say only when that was. */
    public boolean givenUp() {
        return outcome.stopped() > 0.5;
    }

    public double cost() {
        return outcome.costUsd().mean();
    }

    public double hours() {
        return outcome.hours().mean();
    }

    public RunConfig config() {
        return plan.config();
    }

    public Purchase purchase() {
        return plan.purchase();
    }
}
