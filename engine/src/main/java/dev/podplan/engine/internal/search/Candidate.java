package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.purchase.Purchase;

/** One plan in the search space. Candidates are made once each, so identity tells them apart. */
final class Candidate {
    private final ClusterSize clusterSize;
    private final ConfigEstimate estimate;
    private final Plan plan;

    Candidate(ClusterSize clusterSize, ConfigEstimate estimate, Purchase purchase) {
        this.clusterSize = clusterSize;
        this.estimate = estimate;
        this.plan = new Plan(estimate.config(), purchase);
    }

    ClusterSize clusterSize() {
        return clusterSize;
    }

    ConfigEstimate estimate() {
        return estimate;
    }

    Plan plan() {
        return plan;
    }
}
