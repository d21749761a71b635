package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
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
        } else if (!plan.purchase().uses(PurchaseKind.SPOT)
                && !purchaseOptions.allowsOnDemand(plan.config().heldNodes())) {
            limits.add(Limit.RESERVATION);
        }
        limits.add(Limit.COMPLETION);
        return limits;
    }

    /** The share of runs that meet the limit. */
    public static double chance(Limit limit, Outcome outcome) {
        return switch (limit) {
            case DEADLINE -> outcome.onTime();
            case BUDGET -> outcome.withinBudget();
            case RESERVATION -> outcome.withinReservation();
            case QUOTA -> 0;
            case COMPLETION -> 1 - outcome.stopped();
        };
    }
}
