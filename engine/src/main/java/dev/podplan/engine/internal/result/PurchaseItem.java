package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one command buys: an offering with all its blocks, or one estimated reservation.
 *
 * @param blocks in the order of their starts; never none
 */
public record PurchaseItem(List<Reservation> blocks) {

    /** In the order in which the reservations come. */
    public static List<PurchaseItem> of(List<Reservation> reservations) {
        Map<Object, List<Reservation>> items = new LinkedHashMap<>();
        for (Reservation reservation : reservations) {
            // Two estimates may be alike in every way and are still two, so each gets a key of its own.
            Object key = reservation.quoted() ? List.of(reservation.offering(), reservation.extension()) : items.size();
            items.computeIfAbsent(key, unused -> new ArrayList<>()).add(reservation);
        }
        return items.values().stream()
                .map(blocks -> new PurchaseItem(List.copyOf(blocks)))
                .toList();
    }

    /** Those that are plans of their own, and do not lengthen another. */
    public static List<PurchaseItem> plans(List<Reservation> reservations) {
        return of(reservations).stream().filter(item -> !item.extension()).toList();
    }

    public PurchaseKind kind() {
        return blocks.get(0).kind();
    }

    public Optional<String> offering() {
        return blocks.get(0).offering();
    }

    public boolean quoted() {
        return offering().isPresent();
    }

    public boolean extension() {
        return blocks.get(0).extension();
    }

    /** Of its largest block. */
    public int nodes() {
        return blocks.stream().mapToInt(Reservation::nodes).max().orElseThrow();
    }

    public Instant start() {
        return blocks.get(0).start();
    }

    public Instant end() {
        return Purchase.of(blocks).end().orElseThrow();
    }

    /** Without the gaps between its blocks. */
    public double days() {
        return blocks.stream().mapToDouble(Reservation::seconds).sum() / Seconds.DAY;
    }

    /** At the list price. */
    public Money upfront() {
        return blocks.stream().map(Reservation::upfront).reduce(Money.ZERO, Money::plus);
    }

    public boolean lengthens(PurchaseItem other) {
        return extension() && start().equals(other.end()) && nodes() == other.nodes();
    }
}
