package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonCreator;
import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How the nodes are paid for.
 *
 * @param description in a few words, for people to read
 * @param offerings the ids of the offerings to buy
 * @param quoted whether there are fees to pay and AWS quoted every one
 * @param assured whether the run needs no on-demand or spot nodes, at the scenario's confidence
 * @param days the reserved days still to be paid for
 * @param upfrontUsd the fee at AWS's list price or quote, before any discount and tax
 * @param latestStart the last start of an estimated reservation that still meets the deadline; null without either. Of
 *     several it is that of the first, and the others move with it
 */
public record PurchaseOutline(
        String description,
        List<String> offerings,
        boolean quoted,
        boolean assured,
        double days,
        double upfrontUsd,
        Fee fee,
        Optional<Instant> latestStart,
        List<Piece> segments) {

    /**
     * One segment of a purchase.
     *
     * @param start null for nodes that are held until the work is done, as the end is
     * @param upfrontUsd its part of the list fee; 0 for what is owned
     * @param extension whether it lengthens the reservation that ends at its start
     */
    public record Piece(
            PurchaseKind kind,
            int nodes,
            Optional<Instant> start,
            Optional<Instant> end,
            Optional<String> offering,
            Optional<String> zone,
            double upfrontUsd,
            boolean owned,
            boolean extension) {

        static Piece of(Segment segment) {
            Optional<Segment.Dated> dated = segment instanceof Segment.Dated one ? Optional.of(one) : Optional.empty();
            Optional<Reservation> reserved = segment instanceof Reservation one ? Optional.of(one) : Optional.empty();
            return new Piece(
                    segment.kind(),
                    segment.nodes(),
                    dated.map(Segment.Dated::start),
                    dated.map(Segment.Dated::end),
                    reserved.flatMap(Reservation::offering),
                    reserved.flatMap(Reservation::zone),
                    reserved.filter(held -> !held.owned())
                            .map(held -> held.upfront().usd())
                            .orElse(0.0),
                    reserved.filter(Reservation::owned).isPresent(),
                    reserved.filter(Reservation::extension).isPresent());
        }

        Segment segment() {
            if (kind.isReservation()) {
                return new Reservation(
                        kind,
                        nodes,
                        start.orElseThrow(),
                        end.orElseThrow(),
                        new Money(upfrontUsd),
                        offering,
                        zone,
                        owned,
                        extension);
            }
            return start.isPresent()
                    ? new Segment.OnDemandSpan(nodes, start.orElseThrow(), end.orElseThrow())
                    : new Segment.UntilDone(kind, nodes);
        }
    }

    public static PurchaseOutline of(Purchase purchase, boolean assured, Fee fee, Optional<Instant> latestStart) {
        return new PurchaseOutline(
                Descriptions.purchase(purchase),
                purchase.offerings(),
                purchase.quoted(),
                assured,
                purchase.days(),
                fee.list().usd(),
                fee,
                latestStart,
                purchase.segments().stream().map(Piece::of).toList());
    }

    /** The other components follow from these, so a saved result need not have them. */
    record Stored(List<Piece> segments, boolean assured, Fee fee, Optional<Instant> latestStart) {}

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static PurchaseOutline read(Stored stored) {
        return of(joined(stored.segments()), stored.assured(), stored.fee(), stored.latestStart());
    }

    /** The segments by their types, for questions such as which are still to be bought. */
    public Purchase parts() {
        return joined(segments);
    }

    /** For a table: {@code 12-day reservation + tail}. */
    public String brief() {
        return Descriptions.briefPurchase(parts());
    }

    /** For a table: the fee with its discount and tax, exact only where it is quoted. */
    public String upfrontInBrief() {
        return quoted
                ? Format.dollars(fee.taxed().usd())
                : Format.about(fee.taxed().usd());
    }

    private static Purchase joined(List<Piece> pieces) {
        return new Purchase(pieces.stream().map(Piece::segment).toList());
    }
}
