package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.Optional;

/**
 * Prepaid nodes between two dates: a training plan or a Capacity Block, or one block of an offering that has several.
 *
 * @param upfront the fee before any discount; for an owned reservation it is sunk and not billed again
 * @param offering the id that AWS quoted the fee under; empty where the fee is not a quote
 * @param extension whether it lengthens the reservation that ends at its start, with no stop between them
 */
public record Reservation(
        PurchaseKind kind,
        int nodes,
        Instant start,
        Instant end,
        Money upfront,
        Optional<String> offering,
        Optional<String> zone,
        boolean owned,
        boolean extension)
        implements Segment.Dated {

    public boolean quoted() {
        return offering.isPresent();
    }

    public boolean endsWith(Reservation other) {
        return end.equals(other.end);
    }

    /** The same nodes until another end, at the same daily fee. That fee is no longer a quote. */
    Reservation until(Instant otherEnd) {
        Money fee = upfront.times(Seconds.between(start, otherEnd) / seconds());
        return new Reservation(kind, nodes, start, otherEnd, fee, Optional.empty(), zone, owned, extension);
    }
}
