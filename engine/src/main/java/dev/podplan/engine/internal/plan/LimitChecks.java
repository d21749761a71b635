package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Seconds;
import java.util.ArrayList;
import java.util.List;

/** Which limits apply to a plan, and how often its runs meet each. */
public final class LimitChecks {
    private LimitChecks() {}

    public static List<Limit> on(Scenario scenario, Plan plan) {
        List<Limit> limits = new ArrayList<>();
        scenario.limits().deadline().ifPresent(deadline -> limits.add(Limit.DEADLINE));
        scenario.limits().budget().ifPresent(budget -> limits.add(Limit.BUDGET));
        PurchaseOptions purchaseOptions = plan.site().purchaseOptions();
        if (purchaseOptions.exceedsQuota(plan.purchase())) {
            limits.add(Limit.QUOTA);
        } else if (!plan.mayUseOnDemand()) {
            limits.add(Limit.RESERVATION);
        }
        limits.add(Limit.COMPLETION);
        return limits;
    }

    /**
     * The limits that too few runs meet. A run that outlasts its reservation with no on-demand nodes to go on with meets
     * none, but the deadline and the budget are named beside that only if they would be missed anyway.
     */
    public static List<Limit> missed(Scenario scenario, Plan plan, RunModel model, Outcome outcome) {
        Limits limits = scenario.limits();
        List<Limit> missed = on(scenario, plan).stream()
                .filter(limit -> !limits.met(chance(limit, outcome)))
                .toList();
        return missed.stream()
                .filter(limit -> !missed.contains(Limit.RESERVATION)
                        || switch (limit) {
                            case DEADLINE ->
                                outcome.hours().at(limits.confidence()) * Seconds.HOUR > model.deadlineSeconds();
                            case BUDGET -> outcome.costUsd().at(limits.confidence()) > model.budgetUsd();
                            case RESERVATION, QUOTA, COMPLETION -> true;
                        })
                .toList();
    }

    /** The share of runs that meet the limit. */
    public static double chance(Limit limit, Outcome outcome) {
        return switch (limit) {
            case DEADLINE -> outcome.onTime();
            case BUDGET -> outcome.withinBudget();
            case RESERVATION -> outcome.withinReservation();
            case QUOTA -> 0;
            case COMPLETION ->
                1
                        - outcome.stopped()
                        - (outcome.onDemand().chance() > 0 ? outcome.onDemand().stranded() : 0);
        };
    }
}
