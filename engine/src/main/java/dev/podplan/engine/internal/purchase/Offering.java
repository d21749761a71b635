package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.units.Money;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A reservation as AWS describes it, on offer or already bought. It may well be unusable: judging that is the search's
 * job.
 *
 * @param targets such as {@code hyperpod-cluster}; empty for a Capacity Block
 * @param fee empty where the reply masks it or leaves it out
 * @param region where it is known apart from the zones, which not every source gives
 */
public record Offering(
        String id,
        PurchaseKind kind,
        Standing standing,
        List<String> targets,
        Optional<Money> fee,
        String currency,
        List<Block> blocks,
        Optional<String> region) {

    /** As AWS lists it, with no region of its own. */
    public Offering(
            String id,
            PurchaseKind kind,
            Standing standing,
            List<String> targets,
            Optional<Money> fee,
            String currency,
            List<Block> blocks) {
        this(id, kind, standing, targets, fee, currency, blocks, Optional.empty());
    }

    public enum Standing {
        FOR_SALE,
        OWNED,
        /** For sale, and it lengthens an owned plan. */
        EXTENSION
    }

    /**
     * An unbroken stretch of reserved nodes.
     *
     * @param instance as AWS spells it; empty, with 0 nodes, in an extension, which takes both from its plan
     * @param zone empty where it is not given
     */
    public record Block(String instance, int nodes, Instant start, Instant end, String zone) {}
}
