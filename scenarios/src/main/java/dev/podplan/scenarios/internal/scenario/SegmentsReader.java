package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads {@code purchase.segments}: a purchase that is spelled out. */
final class SegmentsReader {
    /** As a fee, it asks for the list rate of the segment's nodes and hours. */
    static final String ESTIMATE = "estimate";

    private static final int MOST_SEGMENTS = 1000;

    record Span(Instant start, Instant end) {}

    private final SiteReading reading;
    private final Parser<PurchaseKind> kinds;
    private final PricesReader prices;
    private final boolean underWay;

    /** In a run that is {@code underWay}, reservations count as paid unless they say otherwise. */
    SegmentsReader(SiteReading reading, Parser<PurchaseKind> kinds, PricesReader prices, boolean underWay) {
        this.reading = reading;
        this.kinds = kinds;
        this.prices = prices;
        this.underWay = underWay;
    }

    /** Empty where there are none, or they have a problem. */
    Optional<Purchase> read(Section block) {
        List<Section> sections = block.sections("segments");
        if (sections.size() > MOST_SEGMENTS || (sections.isEmpty() && block.has("segments"))) {
            block.reject("segments", "must hold from 1 to " + MOST_SEGMENTS + " segments.");
            return Optional.empty();
        }
        List<List<? extends Segment>> read =
                sections.stream().<List<? extends Segment>>map(this::segment).toList();
        Purchase purchase =
                Purchase.of(read.stream().<Segment>flatMap(List::stream).toList());
        if (purchase.uses(PurchaseKind.SPOT) && sections.size() > 1) {
            block.reject(
                    "segments",
                    "mixes spot with other segments. Give spot alone, and spot.fallback for a move to on-demand.");
        }
        return read.isEmpty() || read.stream().anyMatch(List::isEmpty) ? Optional.empty() : Optional.of(purchase);
    }

    /** A reservation that is {@code held} already need not say when it began. */
    static Optional<Span> span(Section segment, SiteReading reading, boolean held) {
        Optional<Instant> start = held && !segment.has("start")
                ? Optional.of(reading.start())
                : segment.required("start", Dates.instant(reading.zone()), "Give it like 2027-01-12T11:30Z.");
        Parser<Instant> later = Dates.instant(reading.zone())
                .where(
                        end -> start.filter(end::isAfter).isPresent() || start.isEmpty(),
                        segment.has("start")
                                ? "is not after the segment's start."
                                : "is already past. Leave the reservation out.");
        return segment.required("end", later, "Give it like 2027-01-24T11:30Z.")
                .flatMap(end -> start.map(from -> new Span(from, end)));
    }

    /** None where it has a problem, and several for an estimate of more nodes than one reservation holds. */
    private List<? extends Segment> segment(Section segment) {
        PurchaseKind kind = segment.required(
                        "kind", kinds, "Write on-demand, training-plan, capacity-block, contract or spot.")
                .orElse(null);
        Integer nodes = segment.required("nodes", SiteReading.NODES, "Give the nodes that it holds.")
                .orElse(null);
        boolean reserved = kind != null && kind.isReservation();
        boolean hasEnd = segment.has("end");
        boolean dated = segment.has("start") || hasEnd || reserved;
        Span span = dated ? span(segment, reading, false).orElse(null) : null;
        if (dated && kind == PurchaseKind.SPOT) {
            segment.reject("start", "does not apply: spot nodes are held until the work is done.");
        }
        boolean contract = kind == PurchaseKind.CONTRACT;
        boolean estimated = reserved
                && !contract
                && ScenarioTree.text(segment.node("upfront").orElse(null)).equalsIgnoreCase(ESTIMATE);
        Optional<Money> upfront = estimated
                ? Optional.empty()
                : reserved
                        ? segment.required(
                                "upfront",
                                reading.amounts().total(),
                                "Give the fee, or write estimate for the list rate.")
                        : segment.optional(
                                "upfront",
                                reading.amounts()
                                        .total()
                                        .where(fee -> fee.usd() == 0, "does not apply: only a reservation has a fee."));
        Optional<String> offering = segment.optional("offering", Words.TEXT)
                .or(() -> contract ? Optional.of("contract") : Optional.empty());
        Optional<String> zone = segment.optional("zone", Words.TEXT);
        boolean owned = segment.optional("owned", Words.BOOLEAN).orElse(underWay);
        boolean extension = segment.optional("extension", Words.BOOLEAN).orElse(false);
        if (kind == null || nodes == null || (dated && span == null)) {
            return List.of();
        }
        if (span == null) {
            return List.of(new Segment.UntilDone(kind, nodes));
        }
        if (!reserved) {
            return List.of(new Segment.OnDemandSpan(nodes, span.start(), span.end()));
        }
        ReservationRules rules = reading.platform().platform().rules(kind);
        if (estimated) {
            return prices.listRate(kind).stream()
                    .flatMap(rate -> rules.estimate(nodes, span.start(), span.end(), rate, extension).stream())
                    .map(one -> new Reservation(
                            kind,
                            one.nodes(),
                            one.start(),
                            one.end(),
                            one.upfront(),
                            Optional.empty(),
                            zone,
                            owned,
                            extension))
                    .toList();
        }
        if (!rules.sizes().contains(nodes) && offering.isEmpty()) {
            reading.warn("size-not-sold", "A reservation of " + nodes + " nodes is not among the sizes on sale.");
        }
        return upfront
                .map(fee ->
                        new Reservation(kind, nodes, span.start(), span.end(), fee, offering, zone, owned, extension))
                .stream()
                .toList();
    }
}
