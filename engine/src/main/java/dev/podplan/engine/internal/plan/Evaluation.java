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
import dev.podplan.engine.internal.units.Seconds;
import java.util.List;

/**
 * A plan and what it comes to on fresh draws.
 *
 * @param assured whether it needs no on-demand or spot nodes, at the scenario's confidence
 * @param leansOnDemand whether it needs on-demand nodes that are scarce, to finish or to be on time at the confidence
 * @param missed the limits that fewer runs meet than the confidence asks for
 */
public record Evaluation(
        Plan plan, RunModel model, Outcome outcome, boolean assured, boolean leansOnDemand, List<Limit> missed) {

    public static Evaluation of(Scenario scenario, Plan plan, RunModels models, int runs, Workers workers) {
        RunModel model = models.of(plan);
        Draws draws = Draws.fresh(scenario.seed(), runs);
        Outcome outcome = Simulator.run(model, draws, workers);
        Limits limits = scenario.limits();
        if (!plan.purchase().reservations().isEmpty() && !plan.purchase().reservedOnly()) {
            RunModel reservedAlone =
                    models.of(plan.with(Purchase.of(plan.purchase().reservations())));
            outcome = outcome.givenWithoutOnDemand(
                    Simulator.run(reservedAlone, draws, workers),
                    limits.deadline().isPresent());
        }
        boolean unaided = limits.met(1 - outcome.onDemand().needed())
                && (limits.met(outcome.onTimeUnaided()) || !limits.met(outcome.onTime()));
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
                !unaided
                        && plan.mayCountOnDemand()
                        && plan.site().purchaseOptions().onDemand().scarce(),
                LimitChecks.missed(scenario, plan, model, outcome));
    }

    public boolean meetsLimits() {
        return missed.isEmpty();
    }

    /** Whether it leans on scarce on-demand nodes that the scenario has not vouched for. */
    public boolean leansUnvouched() {
        return leansOnDemand && plan.site().purchaseOptions().onDemand().avoided();
    }

    /** Whether an assured purchase should be looked for in its place. A reservation lasts a day, so a shorter run is exempt. */
    public boolean wantsAssuring(Limits limits) {
        return leansUnvouched() && outcome.hours().at(limits.confidence()) * Seconds.HOUR > Seconds.DAY;
    }

    /** Whether most runs were stopped unfinished, so that their cost and hours say only when that was. */
    public boolean givenUp() {
        return outcome.stopped() > PlanResult.MOSTLY;
    }

    public double cost() {
        return outcome.costUsd().mean();
    }

    public double rankedCost() {
        return outcome.rankedCost();
    }

    public double hours() {
        return outcome.hours().mean();
    }

    public RunConfig config() {
        return plan.config();
    }

    /** The purchase without a tail of the whole cluster, which is listed or not by how many runs need it. */
    public Purchase asPlanned() {
        Purchase dated = Purchase.of(purchase().dated());
        return purchase().tailNodes() == config().heldNodes() && dated.mostNodes() >= config().heldNodes()
                ? dated
                : purchase();
    }

    public Purchase purchase() {
        return plan.purchase();
    }
}
