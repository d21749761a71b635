package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The words for a plan's size and its purchase, shared by warnings and reports. */
public final class Descriptions {
    /** Beyond so many different sizes and lengths, only their sum is given. */
    private static final int MOST_SHAPES = 3;

    private Descriptions() {}

    /** {@code 16 nodes}, with the site where the scenario has several. */
    public static String size(Optional<String> site, int nodes) {
        return Format.count(nodes, "node")
                + site.map(label -> " (" + label + ")").orElse("");
    }

    /** {@code 12-day reservation + on-demand tail}, or {@code 3 reservations in a row (each 16 nodes for 4 days)}. */
    public static String purchase(Purchase purchase) {
        return purchase(purchase, false);
    }

    /** For a table: {@code 12-day reservation + tail}, or {@code 3 reservations in a row (16×4d)}. */
    static String briefPurchase(Purchase purchase) {
        return purchase(purchase, true);
    }

    /** {@code 16 nodes for 4 days}. */
    public static String shape(PurchaseItem item) {
        return Format.count(item.nodes(), "node") + " for " + Format.number(item.days())
                + (item.days() == 1 ? " day" : " days");
    }

    /** Where the dated on-demand nodes lie: {@code before it}, {@code beside and between them}. Empty without any. */
    public static Optional<String> onDemandPlace(Purchase purchase) {
        return purchase.onDemandSpans().isEmpty()
                ? Optional.empty()
                : Optional.of(Placement.words(purchase.onDemandSpans(), purchase.reservations()));
    }

    /** Whether the on-demand nodes that finish the work are more or fewer than the most that are held before them. */
    public static boolean tailHasOwnSize(Purchase purchase) {
        return purchase.tailNodes() > 0
                && !purchase.dated().isEmpty()
                && purchase.tailNodes() != Purchase.of(purchase.dated()).mostNodes();
    }

    private static String purchase(Purchase purchase, boolean brief) {
        if (purchase.reservations().isEmpty()) {
            return purchase.uses(PurchaseKind.SPOT) ? "spot" : "on-demand";
        }
        List<String> parts = new ArrayList<>();
        if (!purchase.owned().isEmpty()) {
            int owned = PurchaseItem.plans(purchase.owned()).size();
            parts.add(owned > 1 ? owned + " owned reservations" : "owned reservation");
        }
        List<PurchaseItem> plans = PurchaseItem.plans(purchase.toBuy());
        List<PurchaseItem> extensions = PurchaseItem.of(purchase.toBuy()).stream()
                .filter(PurchaseItem::extension)
                .toList();
        if (!plans.isEmpty()) {
            parts.add(
                    plans.size() == 1 && !purchase.owned().isEmpty()
                            ? topUp(plans.get(0), purchase.owned(), brief)
                            : items(plans, brief));
        }
        if (!extensions.isEmpty()) {
            parts.add(items(extensions, brief));
        }
        onDemandPlace(purchase).ifPresent(place -> parts.add("on-demand " + place));
        if (purchase.tailNodes() > 0) {
            String size = brief ? Format.count(purchase.tailNodes()) : Format.count(purchase.tailNodes(), "node");
            parts.add((brief ? "tail" : "on-demand tail") + (tailHasOwnSize(purchase) ? " of " + size : ""));
        }
        return String.join(" + ", parts);
    }

    /** Next to an owned plan, the cluster's size does not tell a new plan's. */
    private static String topUp(PurchaseItem plan, List<Reservation> owned, boolean brief) {
        return (brief
                        ? briefShape(plan) + " " + noun(plan)
                        : items(List.of(plan), false) + " of " + Format.count(plan.nodes(), "node"))
                + " " + Placement.words(plan.blocks(), owned);
    }

    private static String items(List<PurchaseItem> items, boolean brief) {
        PurchaseItem first = items.get(0);
        if (items.size() == 1) {
            return Format.number(first.days()) + "-day " + noun(first);
        }
        List<String> shapes = items.stream()
                .map(item -> brief ? briefShape(item) : shape(item))
                .toList();
        if (brief && shapes.size() > MOST_SHAPES && shapes.stream().distinct().count() > 1) {
            return items.size() + " " + noun(first) + "s (" + briefSum(items) + ")";
        }
        String detail;
        if (shapes.stream().distinct().count() == 1) {
            detail = (brief ? "" : "each ") + shapes.get(0);
        } else {
            detail = shapes.size() <= MOST_SHAPES ? String.join(", ", shapes) : sum(items);
        }
        return items.size() + " " + noun(first) + "s " + arrangement(items) + " (" + detail + ")";
    }

    /** {@code 2,050 nodes in all for 140 days} where all have the same dates, and else {@code 26 node-days in 8 days}. */
    public static String sum(List<PurchaseItem> items) {
        Purchase all = together(items);
        String days = Format.number(all.days()) + (all.days() == 1 ? " day" : " days");
        return sameDates(items)
                ? Format.count(all.mostNodes(), "node") + " in all for " + days
                : nodeDays(all) + " in " + days;
    }

    private static String briefSum(List<PurchaseItem> items) {
        Purchase all = together(items);
        return sameDates(items) ? Format.count(all.mostNodes()) + "×" + Format.number(all.days()) + "d" : nodeDays(all);
    }

    private static Purchase together(List<PurchaseItem> items) {
        return Purchase.of(
                items.stream().flatMap(item -> item.blocks().stream()).toList());
    }

    private static String nodeDays(Purchase purchase) {
        return Format.count(purchase.reservations().stream()
                        .mapToDouble(block -> block.nodes() * block.seconds() / Seconds.DAY)
                        .sum())
                + " node-days";
    }

    private static boolean sameDates(List<PurchaseItem> items) {
        return items.stream()
                        .map(item -> List.of(item.start(), item.end()))
                        .distinct()
                        .count()
                == 1;
    }

    private static String arrangement(List<PurchaseItem> items) {
        if (sameDates(items)) {
            return "side by side";
        }
        for (int i = 1; i < items.size(); i++) {
            if (items.get(i).start().isBefore(items.get(i - 1).end())) {
                return "overlapping";
            }
        }
        return "in a row";
    }

    private static String briefShape(PurchaseItem item) {
        return item.nodes() + "×" + Format.number(item.days()) + "d";
    }

    private static String noun(PurchaseItem item) {
        return item.extension()
                ? "extension"
                : switch (item.kind()) {
                    case CAPACITY_BLOCK -> "block";
                    case CONTRACT -> "contract";
                    default -> "reservation";
                };
    }
}
