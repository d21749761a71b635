package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Where in time some nodes lie, as seen from some reservations. */
enum Placement {
    BEFORE,
    BESIDE,
    BETWEEN,
    AFTER;

    /** Nodes that take over at a cut-off come up to an hour before the reservation ends, and are not beside it for that. */
    private static final double HANDOVER_SECONDS = Seconds.HOUR;

    /** {@code before it}, {@code across its gap}, {@code before and beside them}. */
    static String words(List<? extends Segment.Dated> segments, List<Reservation> reservations) {
        List<Placement> places = segments.stream()
                .flatMap(segment -> of(segment, reservations).stream())
                .distinct()
                .sorted()
                .toList();
        boolean several = PurchaseItem.plans(reservations).size() > 1;
        if (!several && places.contains(BETWEEN)) {
            List<Placement> others =
                    places.stream().filter(place -> place != BETWEEN).toList();
            return (others.isEmpty() ? "" : joined(others) + " it and ") + "across its gap";
        }
        return joined(places) + (several ? " them" : " it");
    }

    private static String joined(List<Placement> places) {
        return Format.list(places.stream().map(Format::word).toList());
    }

    private static List<Placement> of(Segment.Dated segment, List<Reservation> reservations) {
        List<Instant> edges = Stream.concat(Stream.of(segment), reservations.stream())
                .flatMap(dated -> Stream.of(dated.start(), dated.end()))
                .filter(edge -> !edge.isBefore(segment.start()) && !edge.isAfter(segment.end()))
                .distinct()
                .sorted()
                .toList();
        List<Placement> places = new ArrayList<>();
        for (int i = 1; i < edges.size(); i++) {
            if (Seconds.between(edges.get(i - 1), edges.get(i)) > HANDOVER_SECONDS) {
                places.add(at(edges.get(i - 1), reservations));
            }
        }
        return places.isEmpty() ? List.of(at(segment.start(), reservations)) : places;
    }

    private static Placement at(Instant moment, List<Reservation> reservations) {
        if (reservations.stream().anyMatch(reservation -> reservation.holds(moment))) {
            return BESIDE;
        }
        long later = reservations.stream()
                .filter(reservation -> reservation.start().isAfter(moment))
                .count();
        return later == reservations.size() ? BEFORE : later > 0 ? BETWEEN : AFTER;
    }
}
