package dev.podplan.engine.internal.purchase;

import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How one kind of reservation is sold.
 *
 * @param sizes the node counts on sale, ascending
 * @param dailyUpTo beyond this many days it is sold in whole weeks
 * @param extensionDailyUpTo the same for an extension
 * @param mostNodes that a buyer may hold on one date
 * @param unbilled the part of each reservation that the fee leaves out
 * @param publishedLeadDays how far off the starts of the few published quotes were, ascending
 */
public record ReservationRules(
        PurchaseKind kind,
        List<Integer> sizes,
        int dailyUpTo,
        int extensionDailyUpTo,
        int mostDays,
        int mostNodes,
        LocalTime changeoverUtc,
        Duration unbilled,
        Duration longestLead,
        List<Integer> publishedLeadDays) {
    /** No run is planned for more than ten years of reservations. */
    public static final int MOST_DAYS_IN_A_ROW = 3650;

    public int largest() {
        return sizes.get(sizes.size() - 1);
    }

    /** The sizes on sale that hold this many nodes side by side, largest first: 16 and 8 for 24. */
    public List<Integer> covering(int nodes) {
        List<Integer> parts = new ArrayList<>();
        for (int left = nodes; left > 0; left -= parts.get(parts.size() - 1)) {
            int wanted = left;
            parts.add(sizes.stream().filter(size -> size <= wanted).reduce(sizes.get(0), Math::max));
        }
        return parts;
    }

    /** The fewest nodes, and at least this many, that take no more reservations than they must: 32 for 24, and 80 for 75. */
    public int roundedUp(int nodes) {
        int rest = nodes % largest();
        return nodes
                - rest
                + sizes.stream()
                        .filter(size -> rest > 0 && size >= rest)
                        .findFirst()
                        .orElse(0);
    }

    /** The most nodes, up to this many, that one reservation or several of the largest hold: 16 for 24, and 64 for 75. */
    public int roundedDown(int nodes) {
        return nodes >= largest()
                ? nodes - nodes % largest()
                : sizes.stream().filter(size -> size <= nodes).reduce(0, Math::max);
    }

    /** More days than one reservation holds are sold as several in a row. */
    public boolean sells(int days, boolean extension) {
        int last = (days - 1) % mostDays + 1;
        return days >= 1 && (last <= (extension ? extensionDailyUpTo : dailyUpTo) || last % 7 == 0);
    }

    /** The first length on sale from this one on, looking up (1) or down (-1); 0 where none is shorter. */
    public int soldFrom(int days, int direction, boolean extension) {
        int sold = days;
        while (sold > 0 && !sells(sold, extension)) {
            sold += direction;
        }
        return Math.max(0, sold);
    }

    public Instant firstStart(Instant notBefore) {
        Instant sameDay = LocalDate.ofInstant(notBefore, ZoneOffset.UTC)
                .atTime(changeoverUtc)
                .toInstant(ZoneOffset.UTC);
        return sameDay.isBefore(notBefore) ? sameDay.plus(Duration.ofDays(1)) : sameDay;
    }

    /** Reservations of this many nodes and days at an hourly rate, for want of a quote. A length that is not sold is several in a row: 14 and 3 for 17. */
    public List<Reservation> estimate(int nodes, Instant start, int days, Money rate, boolean extension) {
        List<Reservation> reservations = new ArrayList<>();
        for (int done = 0; done < days; ) {
            Instant from = start.plus(Duration.ofDays(done));
            done += soldFrom(Math.min(mostDays, days - done), -1, extension);
            Instant until = start.plus(Duration.ofDays(done));
            reservations.addAll(estimate(nodes, from, until, rate, extension));
        }
        return reservations;
    }

    /** The reservations side by side that hold this many nodes between two dates. */
    public List<Reservation> estimate(int nodes, Instant start, Instant end, Money rate, boolean extension) {
        double hours = Math.max(0, Seconds.between(start, end) - (extension ? 0 : Seconds.of(unbilled))) / Seconds.HOUR;
        return (extension ? List.of(nodes) : covering(nodes))
                .stream()
                        .map(size -> new Reservation(
                                kind,
                                size,
                                start,
                                end,
                                rate.withUsd(Math.round(rate.usd() * size * hours * 100) / 100.0),
                                Optional.empty(),
                                Optional.empty(),
                                false,
                                extension))
                        .toList();
    }
}
