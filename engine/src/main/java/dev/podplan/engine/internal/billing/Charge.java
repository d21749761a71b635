package dev.podplan.engine.internal.billing;

import java.time.Instant;
import java.util.Optional;

/**
 * The rows of a bill that are of one item and begin on one day, added up.
 *
 * @param quantity in the item's own unit; not a number where the bill lacks it for some of the cost
 */
public record Charge(Item item, Instant from, Instant until, double usd, double quantity) {

    /** What sort of row it is. */
    public enum Kind {
        USAGE,
        FEE,
        /** A discount or a refund, which lowers the price of what it is for. */
        DISCOUNT,
        CREDIT,
        TAX,
        /** A Savings Plan's fee, or the row that cancels the usage that it covers. */
        SAVINGS_PLAN
    }

    /** Why a charge is not counted as the run's. */
    public enum Omission {
        OTHER_SERVICE,
        OTHER_REGION,
        OTHER_INSTANCE,
        OTHER_USAGE,
        BEFORE_THE_RUN,
        AFTER_AS_OF,
        TAX,
        CREDIT,
        SAVINGS_PLAN
    }

    /**
     * What was charged for.
     *
     * @param service its code where the catalog knows it; empty where the bill does not say
     * @param usageType empty where the bill does not say, and for a service that no run uses
     * @param line of the plan; empty for what is not this kind of run's
     * @param otherwise why it has no line
     */
    public record Item(Kind kind, String service, String usageType, Optional<CostLine> line, Omission otherwise) {}

    public Charge times(double share) {
        return new Charge(item, from, until, usd * share, quantity * share);
    }
}
