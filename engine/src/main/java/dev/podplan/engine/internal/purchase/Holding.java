package dev.podplan.engine.internal.purchase;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Nodes that can be used without a break: a segment and its extensions, up to the cut-off. */
public record Holding(Instant from, Instant until, int nodes, boolean reserved) {
    /** The dated segments of a purchase as they are left at or after a start. */
    public static List<Holding> of(Purchase purchase, Instant start, Duration cutoff) {
        List<Holding> holdings = new ArrayList<>();
        for (Segment.Dated segment : purchase.dated()) {
            boolean reserved = segment instanceof Reservation;
            Holding extended = segment instanceof Reservation reservation && reservation.extension()
                    ? holdings.stream()
                            .filter(held -> held.reserved
                                    && held.nodes == segment.nodes()
                                    && held.until.plus(cutoff).equals(segment.start()))
                            .findFirst()
                            .orElse(null)
                    : null;
            if (extended != null) {
                holdings.remove(extended);
            }
            holdings.add(new Holding(
                    extended == null ? Collections.max(List.of(start, segment.start())) : extended.from,
                    reserved ? segment.end().minus(cutoff) : segment.end(),
                    segment.nodes(),
                    reserved));
        }
        holdings.removeIf(held -> !held.until.isAfter(held.from));
        return holdings;
    }

    /** The start, and every moment at which nodes come or go, in order. */
    public static List<Instant> edges(List<Holding> holdings, Instant start) {
        return Stream.concat(Stream.of(start), holdings.stream().flatMap(held -> Stream.of(held.from, held.until)))
                .sorted()
                .distinct()
                .toList();
    }

    public static int nodes(List<Holding> holdings, Predicate<Holding> counted) {
        return holdings.stream().filter(counted).mapToInt(Holding::nodes).sum();
    }

    public boolean holds(Instant moment) {
        return !from.isAfter(moment) && until.isAfter(moment);
    }
}
