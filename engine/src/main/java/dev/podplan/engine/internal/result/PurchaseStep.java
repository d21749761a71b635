package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import java.time.Instant;
import java.util.Optional;

/**
 * One thing to buy, and what is at risk if it has gone when its turn comes.
 *
 * @param offering null for an estimate, which must be quoted first
 * @param nodes of its largest block, where an offering has several
 * @param feeUsd after any discount, with its tax
 * @param sunkUsd the same for all the steps before it, which is not refunded if this one has gone
 * @param ifGone null where this is all there is to buy, where the plan misses its limits, and past the twentieth step
 * @param request what to ask AWS for, where it is an estimate
 */
public record PurchaseStep(
        Optional<String> offering,
        PurchaseKind kind,
        int nodes,
        Instant start,
        Instant end,
        boolean extension,
        double feeUsd,
        double sunkUsd,
        Optional<IfGone> ifGone,
        @JsonIgnore Optional<QuoteRequest> request) {

    /**
     * What the run comes to on what is owned and what the earlier steps bought, with the rest done on on-demand nodes.
     *
     * @param meanCostUsd the whole bill, with the fees that are sunk
     * @param onTime the share of runs that meet the deadline; without one, the share that finish
     * @param onDemandAllowed false where the scenario rules those nodes out. The cost then still counts them, but the
     *     chance does not
     */
    public record IfGone(double meanCostUsd, double onTime, boolean onDemandAllowed) {}
}
