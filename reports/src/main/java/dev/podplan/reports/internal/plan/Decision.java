package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseItem;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.List;

/** The first sentence of an answer that meets the limits: what to buy, and on which nodes to run. */
final class Decision {
    /** More items than these are counted and not named. The order of buying lists them all. */
    private static final int MOST_NAMED = 3;

    private final PlanResult result;
    private final Wording words;
    private final Purchase purchase;
    private final List<PurchaseItem> items;

    Decision(PlanResult result, Wording words) {
        this.result = result;
        this.words = words;
        this.purchase = result.chosen().purchase().parts();
        this.items = PurchaseItem.of(purchase.toBuy());
    }

    /** Without its full stop, so that conditions can follow. */
    String sentence() {
        if (purchase.reservations().isEmpty()) {
            String opening = result.question() == Question.RESERVE
                    ? "Buy no reservation: run "
                    : result.underWay() ? "Go on " : "Run ";
            return opening + (purchase.uses(PurchaseKind.SPOT) ? "on spot" : "on-demand") + " on " + words.cluster();
        }
        String standing = !result.underWay() || purchase.owned().isEmpty()
                ? ""
                : items.isEmpty() && result.chosen().purchase().assured()
                        ? "On track. "
                        : "The reserved days " + (items.isEmpty() ? "may" : "will") + " not be enough. ";
        return standing + (onePlanHoldsTheCluster() ? onePlan() : pieces());
    }

    /** Whether the days and the cluster's size say it all. An extension is part of the reservation that it lengthens. */
    private boolean onePlanHoldsTheCluster() {
        int held = result.chosen().plan().heldNodes();
        return items.size() <= 1
                && PurchaseItem.plans(purchase.reservations()).size() <= 1
                && purchase.reservations().stream().allMatch(reservation -> reservation.nodes() >= held)
                && (purchase.tailNodes() == 0 || purchase.tailNodes() == held);
    }

    private String onePlan() {
        String rest = !purchase.onDemandSpans().isEmpty()
                ? " (" + result.chosen().purchase().description() + ")"
                : purchase.tailNodes() > 0 ? ", and finish on-demand if it runs out" : "";
        if (items.isEmpty()) {
            return "Buy nothing more: use the reservation you own for " + words.cluster() + rest;
        }
        PurchaseItem item = items.get(0);
        if (item.quoted()) {
            return "Buy " + item.offering().orElseThrow() + ", " + Format.number(item.days()) + " days, for "
                    + words.cluster() + rest;
        }
        String days = Format.count(Math.round(item.days()), "day");
        return item.extension()
                ? "Ask AWS to extend the reservation by " + days + " for " + words.cluster() + rest
                : "Ask AWS to quote a " + product(item) + " of " + days + " for " + words.cluster() + startingBy()
                        + rest;
    }

    private String pieces() {
        List<String> actions = new ArrayList<>();
        List<PurchaseItem> quoted = items.stream().filter(PurchaseItem::quoted).toList();
        List<PurchaseItem> estimated =
                items.stream().filter(item -> !item.quoted()).toList();
        if (!estimated.isEmpty()) {
            actions.add("Ask AWS to quote " + estimates(estimated) + startingBy());
        }
        if (!quoted.isEmpty()) {
            actions.add((estimated.isEmpty() ? "Buy " : "then buy ") + offerings(quoted));
        }
        List<String> with = new ArrayList<>();
        if (!purchase.owned().isEmpty()) {
            with.add(
                    PurchaseItem.plans(purchase.owned()).size() > 1
                            ? "the reservations you own"
                            : "the reservation you own");
        }
        Descriptions.onDemandPlace(purchase).ifPresent(place -> with.add("on-demand nodes " + place));
        String tail = purchase.tailNodes() == 0
                ? ""
                : ", and finish on " + Format.count(purchase.tailNodes(), "on-demand node") + " if the "
                        + words.reservations() + (words.severalReservations() ? " run out" : " runs out");
        return (items.isEmpty() ? "Buy nothing more: run on " : String.join(", ", actions) + ". Run on ")
                + words.cluster()
                + (with.isEmpty() ? "" : " with " + String.join(" and ", with))
                + tail;
    }

    private static String offerings(List<PurchaseItem> quoted) {
        return quoted.size() > MOST_NAMED
                ? quoted.size() + " offerings (" + Descriptions.sum(quoted) + ")"
                : Format.list(quoted.stream()
                        .map(item -> item.offering().orElseThrow() + " (" + shape(item) + ")")
                        .toList());
    }

    private static String estimates(List<PurchaseItem> estimated) {
        PurchaseItem first = estimated.get(0);
        if (estimated.size() == 1) {
            return (first.extension() ? "an extension" : "a " + product(first)) + " of " + Descriptions.shape(first);
        }
        String all = Format.count(
                estimated.size(),
                estimated.stream().anyMatch(PurchaseItem::extension) ? "reservation" : product(first));
        List<String> shapes = estimated.stream().map(Decision::shape).toList();
        if (shapes.stream().distinct().count() == 1) {
            return all + " (each " + shapes.get(0) + ")";
        }
        return all + " (" + (estimated.size() > MOST_NAMED ? Descriptions.sum(estimated) : Format.list(shapes)) + ")";
    }

    private static String shape(PurchaseItem item) {
        return (item.extension() ? "an extension of " : "") + Descriptions.shape(item);
    }

    private String startingBy() {
        return result.chosen()
                .purchase()
                .latestStart()
                .map(start -> (items.size() > 1 ? ", the first" : ",") + " starting by " + words.day(start))
                .orElse("");
    }

    private static String product(PurchaseItem item) {
        return item.kind() == PurchaseKind.CAPACITY_BLOCK ? "Capacity Block" : "reservation";
    }
}
