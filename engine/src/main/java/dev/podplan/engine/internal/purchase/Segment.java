package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;

/** One part of a purchase: a reservation, on-demand nodes between two dates, or nodes held until the work is done. */
public sealed interface Segment permits Segment.Dated, Segment.UntilDone {
    PurchaseKind kind();

    int nodes();

    /** Nodes that are held from one moment to another. */
    sealed interface Dated extends Segment permits Reservation, OnDemandSpan {
        Instant start();

        Instant end();

        default double seconds() {
            return Seconds.between(start(), end());
        }

        default boolean holds(Instant moment) {
            return !start().isAfter(moment) && end().isAfter(moment);
        }
    }

    /** On-demand nodes before, beside or between reservations. */
    record OnDemandSpan(int nodes, Instant start, Instant end) implements Dated {
        @Override
        public PurchaseKind kind() {
            return PurchaseKind.ON_DEMAND;
        }
    }

    /** On-demand or spot nodes for all the work that is left. After a reservation, this is its tail. */
    record UntilDone(PurchaseKind kind, int nodes) implements Segment {}
}
