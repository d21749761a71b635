package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.scenario.Site;

/** What to buy and how to run it. */
public record Plan(RunConfig config, Purchase purchase) {
    public Site site() {
        return config.site();
    }

    public Plan with(Purchase other) {
        return new Plan(config, other);
    }
}
