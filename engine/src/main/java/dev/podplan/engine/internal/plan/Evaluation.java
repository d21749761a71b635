package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.scenario.Limits;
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
 * @param missed the limits that fewer runs meet than the confidence asks for
 */
public record Evaluation(Plan plan, RunModel model, Outcome outcome, boolean assured, List<Limit> missed) {

    public static Evaluation of(Scenario scenario, Plan plan, RunModel model, int runs, Workers workers) {
        Outcome outcome = Simulator.run(model, Draws.fresh(scenario.seed(), runs), workers);
        Limits limits = scenario.limits();
        boolean holds = limits.met(outcome.withinReservation());
        Plan listed = plan;
        int held = plan.config().heldNodes();
        if (!holds
                && plan.purchase().segments().equals(plan.purchase().dated())
                && plan.site().purchaseOptions().allowsOnDemand(held)) {
            listed = plan.with(plan.purchase().plus(List.of(new Segment.UntilDone(PurchaseKind.ON_DEMAND, held))));
        }
        return new Evaluation(
                listed,
                model,
                outcome,
                holds && plan.purchase().reservedOnly(),
                LimitChecks.missed(scenario, plan, model, outcome));
    }

    public boolean meetsLimits() {
        return missed.isEmpty();
    }

    /** Whether most runs were stopped unfinished, so that their cost and hours say only when that was. */
    public boolean givenUp() {
        return outcome.stopped() > PlanResult.MOSTLY;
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
