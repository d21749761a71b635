package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.Optional;

/**
 * One part of a purchase.
 *
 * @param span empty for nodes that are held until the work is done
 * @param upfront the fee before any discount; for an owned reservation it is sunk and not billed again
 * @param offering the id that AWS quoted the fee under, or empty for an estimate
 * @param extension whether it lengthens the reservation that ends at its start, with no stop between them
 */
public record Segment(
        PurchaseKind kind,
        int nodes,
        Optional<Span> span,
        Money upfront,
        String offering,
        String zone,
        boolean owned,
        boolean extension) {
    public record Span(Instant start, Instant end) {
        public double seconds() {
            return Seconds.between(start, end);
        }
    }

    public static Segment untilDone(PurchaseKind kind, int nodes) {
        return new Segment(kind, nodes, Optional.empty(), Money.ZERO, "", "", false, false);
    }

    public static Segment onDemand(int nodes, Instant start, Instant end) {
        return new Segment(
                PurchaseKind.ON_DEMAND, nodes, Optional.of(new Span(start, end)), Money.ZERO, "", "", false, false);
    }

    public Instant start() {
        return span.orElseThrow().start();
    }

    public Instant end() {
        return span.orElseThrow().end();
    }

    public boolean holds(Instant moment) {
        return !start().isAfter(moment) && end().isAfter(moment);
    }
}
