package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Optional;

/**
 * What to buy and how to run it.
 *
 * @param nodes the working nodes; spares come on top
 * @param site what tells this platform, instance type, region and storage from the others, where the scenario has several
 */
public record PlanOutline(
        String platform,
        String region,
        String instance,
        int nodes,
        int spares,
        PurchaseOutline purchase,
        SharedStorage storage,
        List<JobOutline> jobs,
        @JsonInclude(JsonInclude.Include.NON_ABSENT) Optional<String> site) {

    /**
     * The storage that the nodes share.
     *
     * @param type "none" where there is none
     * @param throughput in MB/s per TiB, where the type has tiers
     */
    public record SharedStorage(String type, Optional<Integer> throughput, Optional<Integer> capacityGib) {}

    public int heldNodes() {
        return nodes + spares;
    }

    /** Whether the two hold the same nodes, bought in the same way, however their jobs and storage are set. */
    public boolean buysTheSameAs(PlanOutline other) {
        return site.equals(other.site)
                && nodes == other.nodes
                && purchase.segments().equals(other.purchase.segments());
    }
}
