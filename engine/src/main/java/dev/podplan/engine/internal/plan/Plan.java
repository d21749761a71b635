package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.scenario.Site;

/** What to buy and how to run it. */
public record Plan(Setup setup, Purchase purchase) {
    public Site site() {
        return setup.site();
    }

    public Plan with(Purchase other) {
        return new Plan(setup, other);
    }
}
