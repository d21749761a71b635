package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What is bought. Work left after the last reservation goes on on-demand nodes, whether or not they are listed. */
public record Purchase(List<Segment> segments) {
    public static final Purchase NOTHING = new Purchase(List.of());

    public static Purchase untilDone(PurchaseKind kind, int nodes) {
        return new Purchase(List.of(Segment.untilDone(kind, nodes)));
    }

    public Purchase plus(List<Segment> more) {
        return new Purchase(Stream.concat(segments.stream(), more.stream())
                .sorted(Comparator.comparing(
                        segment -> segment.span().map(Segment.Span::start).orElse(Instant.MAX)))
                .toList());
    }

    public List<Segment> reservations() {
        return segments.stream()
                .filter(segment -> segment.kind().isReservation())
                .toList();
    }

    /** The reservations still to be paid for. */
    public List<Segment> toBuy() {
        return reservations().stream().filter(segment -> !segment.owned()).toList();
    }

    public Money upfront() {
        return toBuy().stream().map(Segment::upfront).reduce(Money.ZERO, Money::plus);
    }

    public List<String> offerings() {
        return toBuy().stream()
                .map(Segment::offering)
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList();
    }

    /** Whether every fee still to be paid is one that AWS quoted. */
    public boolean quoted() {
        return !toBuy().isEmpty()
                && toBuy().stream().noneMatch(segment -> segment.offering().isEmpty());
    }

    public boolean uses(PurchaseKind kind) {
        return segments.stream().anyMatch(segment -> segment.kind() == kind);
    }

    /** The reserved days still to be paid for; reservations side by side count once. */
    public double days() {
        return toBuy().stream()
                        .flatMap(segment -> segment.span().stream())
                        .distinct()
                        .mapToDouble(Segment.Span::seconds)
                        .sum()
                / Seconds.DAY;
    }

    /** When the last reservation ends. */
    public Optional<Instant> end() {
        return reservations().stream().map(Segment::end).max(Comparator.naturalOrder());
    }

    /** Whether it holds nothing but reservations, until the last of them ends. */
    public boolean reservedOnly() {
        return !reservations().isEmpty()
                && segments.stream()
                        .allMatch(segment ->
                                segment.kind().isReservation() || segment.span().isEmpty());
    }

    /** The purchase with its last reservation so many days longer at the same daily fee, if that leaves any of it. */
    public Optional<Purchase> lengthened(int days) {
        if (toBuy().isEmpty()) {
            return Optional.empty();
        }
        Instant last = new Purchase(toBuy()).end().orElseThrow();
        List<Segment> changed = new ArrayList<>();
        for (Segment segment : segments) {
            if (segment.span().isEmpty()
                    || segment.owned()
                    || segment.end().isBefore(last.minus(Duration.ofHours(1)))) {
                changed.add(segment);
                continue;
            }
            Segment.Span span = new Segment.Span(segment.start(), segment.end().plus(Duration.ofDays(days)));
            if (span.seconds() < Seconds.DAY / 2) {
                return Optional.empty();
            }
            Money fee = segment.upfront()
                    .times(span.seconds() / segment.span().orElseThrow().seconds());
            changed.add(new Segment(
                    segment.kind(),
                    segment.nodes(),
                    Optional.of(span),
                    fee,
                    "",
                    segment.zone(),
                    false,
                    segment.extension()));
        }
        return Optional.of(new Purchase(changed));
    }

    /** The most nodes that it holds at one time. */
    public int mostNodes() {
        int tail = segments.stream()
                .filter(segment -> segment.span().isEmpty())
                .mapToInt(Segment::nodes)
                .sum();
        List<Segment> dated =
                segments.stream().filter(segment -> segment.span().isPresent()).toList();
        return dated.stream()
                .mapToInt(first -> dated.stream()
                        .filter(segment -> segment.holds(first.start()))
                        .mapToInt(Segment::nodes)
                        .sum())
                .reduce(tail, Math::max);
    }

    /** A cluster and its file system stay in one zone. A segment without a zone goes with any. */
    public boolean inOneZone() {
        return segments.stream()
                        .map(Segment::zone)
                        .filter(zone -> !zone.isEmpty())
                        .distinct()
                        .count()
                <= 1;
    }
}
