package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
import java.util.ArrayList;
import java.util.List;

/** What a plan can miss. */
public enum Limit {
    DEADLINE,
    BUDGET,
    /** Where on-demand nodes are not allowed, the reservation must hold the whole run. */
    RESERVATION,
    /** It holds more nodes than the account may. */
    QUOTA,
    /** Too many runs were given up. */
    COMPLETION;

    /** The share of runs that meet it. */
    public double chance(Outcome outcome) {
        return switch (this) {
            case DEADLINE -> outcome.onTime();
            case BUDGET -> outcome.withinBudget();
            case RESERVATION -> outcome.withinReservation();
            case QUOTA -> 0;
            case COMPLETION -> 1 - outcome.stopped();
        };
    }

    public static List<Limit> on(Scenario scenario, Plan plan) {
        List<Limit> limits = new ArrayList<>();
        scenario.limits().deadline().ifPresent(deadline -> limits.add(DEADLINE));
        scenario.limits().budget().ifPresent(budget -> limits.add(BUDGET));
        PurchaseOptions purchaseOptions = plan.site().purchaseOptions();
        if (purchaseOptions.exceedsQuota(plan.purchase())) {
            limits.add(QUOTA);
        } else if (!plan.purchase().uses(PurchaseKind.SPOT)
                && !purchaseOptions.allowsOnDemand(plan.config().heldNodes())) {
            limits.add(RESERVATION);
        }
        limits.add(COMPLETION);
        return limits;
    }
}
