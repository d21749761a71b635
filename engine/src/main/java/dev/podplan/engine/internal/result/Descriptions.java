package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The words for a plan's size and its purchase, shared by warnings and reports. */
public final class Descriptions {
    private Descriptions() {}

    /** {@code 16 nodes}, with the site where the scenario has several. */
    public static String size(Optional<String> site, int nodes) {
        return Format.count(nodes, "node")
                + site.map(label -> " (" + label + ")").orElse("");
    }

    /** {@code 12-day plan + on-demand tail}. */
    public static String purchase(Purchase purchase) {
        return purchase(purchase, "on-demand tail");
    }

    /** For a table: {@code 12-day plan + tail}. */
    static String briefPurchase(Purchase purchase) {
        return purchase(purchase, "tail");
    }

    private static String purchase(Purchase purchase, String tail) {
        if (purchase.reservations().isEmpty()) {
            return purchase.uses(PurchaseKind.SPOT) ? "spot" : "on-demand";
        }
        List<String> parts = new ArrayList<>();
        if (purchase.toBuy().size() < purchase.reservations().size()) {
            parts.add("owned plan");
        }
        if (!purchase.toBuy().isEmpty()) {
            Reservation first = purchase.toBuy().get(0);
            String noun =
                    first.extension() ? "extension" : first.kind() == PurchaseKind.CAPACITY_BLOCK ? "block" : "plan";
            parts.add(
                    purchase.offerings().size() > 1
                            ? purchase.offerings().size() + " " + noun + "s, " + Format.number(purchase.days())
                                    + " days"
                            : Format.number(purchase.days()) + "-day " + noun);
        }
        purchase.segments().stream()
                .filter(segment -> segment.kind() == PurchaseKind.ON_DEMAND)
                .map(segment ->
                        segment instanceof Segment.OnDemandSpan span ? "on-demand " + place(span, purchase) : tail)
                .distinct()
                .forEach(parts::add);
        return String.join(" + ", parts);
    }

    private static String place(Segment.OnDemandSpan onDemand, Purchase purchase) {
        List<Reservation> reserved = purchase.reservations();
        if (reserved.stream()
                .anyMatch(segment ->
                        segment.holds(onDemand.start()) && !segment.end().isBefore(onDemand.end()))) {
            return "beside it";
        }
        return reserved.stream().anyMatch(segment -> segment.start().isBefore(onDemand.start()))
                ? "across its gap"
                : "before it";
    }
}
