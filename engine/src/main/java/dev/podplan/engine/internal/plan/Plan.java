package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.scenario.Site;
import java.util.List;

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

    /**
     * How many things there are to get and to switch between: each reservation, each stretch of on-demand nodes after the first
     * has begun, and a tail of another size. An extension is part of its plan, and the blocks of one offering are one piece.
     */
    public int pieces() {
        List<Reservation> reservations = purchase.reservations();
        if (reservations.isEmpty()) {
            return 1;
        }
        List<Reservation> own = reservations.stream()
                .filter(reservation -> !reservation.extension())
                .toList();
        long quoted = own.stream()
                .flatMap(reservation -> reservation.offering().stream())
                .distinct()
                .count();
        long others = own.stream().filter(reservation -> !reservation.quoted()).count();
        long onDemand = purchase.onDemandSpans().stream()
                .filter(span -> span.end().isAfter(reservations.get(0).start()))
                .count();
        boolean otherSize = purchase.tailNodes() > 0 && purchase.tailNodes() != config.heldNodes();
        return (int) Math.max(1, quoted + others + onDemand + (otherSize ? 1 : 0));
    }

    /** Whether it may count on any on-demand nodes. Those before the tail can be within a quota that the tail is not. */
    public boolean mayCountOnDemand() {
        return mayUseOnDemand()
                || (!purchase.onDemandSpans().isEmpty()
                        && site().purchaseOptions().allows(PurchaseKind.ON_DEMAND));
    }

    public Plan with(Purchase other) {
        return new Plan(config, other);
    }
}
