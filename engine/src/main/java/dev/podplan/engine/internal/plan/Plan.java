package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Site;

/** What to buy and how to run it. */
public record Plan(RunConfig config, Purchase purchase) {
    public Site site() {
        return config.site();
    }

    /** Whether work that outlasts the reservations may go on on-demand nodes. Spot has its own fall-back. */
    public boolean mayUseOnDemand() {
        return purchase.uses(PurchaseKind.SPOT)
                || site().purchaseOptions()
                        .allowsOnDemand(purchase.tailNodes() > 0 ? purchase.tailNodes() : config.heldNodes());
    }

    public Plan with(Purchase other) {
        return new Plan(config, other);
    }
}
