package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseItem;
import dev.podplan.engine.internal.units.Format;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the sign-off says is to be bought, with its dates. */
final class SignOffPurchase {
    /** More reservations than these are summed up, and listed on the following pages. */
    private static final int MOST_LISTED = 2;

    private final PlanResult result;
    private final Purchase purchase;
    private final Wording words;

    private record Gap(Instant from, Instant until) {}

    SignOffPurchase(PlanResult result) {
        this.result = result;
        this.purchase = result.chosen().purchase().parts();
        this.words = new Wording(result);
    }

    List<String> items() {
        PlanOutline plan = result.chosen().plan();
        List<String> items = new ArrayList<>();
        items.add("GPU nodes of type " + Wording.shortened(plan.instance()) + ", on "
                + result.deployment().platformLabel() + " in " + Wording.shortened(place(plan)) + ".");
        List<PurchaseItem> bought = PurchaseItem.of(purchase.toBuy());
        if (bought.size() > MOST_LISTED) {
            items.add(bought.size() + " reservations, " + Descriptions.sum(bought) + ", "
                    + dates(
                            bought.get(0).start(),
                            Purchase.of(purchase.toBuy()).end().orElseThrow())
                    + ". The following pages list them.");
        } else {
            bought.forEach(item -> items.add(reservation(item)));
        }
        Stream.of(owned(), gaps(), unreserved(), pilot())
                .flatMap(Optional::stream)
                .forEach(items::add);
        return items;
    }

    private String place(PlanOutline plan) {
        return purchase.reservations().stream()
                .flatMap(reservation -> reservation.zone().stream())
                .filter(zone -> zone.startsWith(plan.region()))
                .findFirst()
                .orElse(plan.region());
    }

    private String reservation(PurchaseItem item) {
        return (item.extension()
                        ? "An extension"
                        : item.kind() == PurchaseKind.CONTRACT ? "A contract" : "A reservation")
                + " of " + Descriptions.shape(item) + ", " + dates(item.start(), item.end())
                + item.offering()
                        .map(id -> " (offer " + Wording.shortId(id) + ")")
                        .orElse("") + ".";
    }

    private Optional<String> owned() {
        return Purchase.of(purchase.owned())
                .end()
                .map(end -> "What is already reserved, until " + words.day(end) + ", is used and not paid for again.");
    }

    /** The times at which one reservation has ended and the next has not begun. */
    private Optional<String> gaps() {
        List<Reservation> all = purchase.reservations();
        List<Gap> gaps = all.stream()
                .map(Reservation::end)
                .distinct()
                .sorted()
                .filter(end -> all.stream().noneMatch(next -> next.holds(end)))
                .flatMap(end -> all.stream()
                        .map(Reservation::start)
                        .filter(end::isBefore)
                        .sorted()
                        .limit(1)
                        .map(start -> new Gap(end, start)))
                .toList();
        return gaps.stream()
                .findFirst()
                .map(first -> "Nothing is reserved " + dates(first.from(), first.until())
                        + (gaps.size() > 1 ? ", nor in " + Format.count(gaps.size() - 1, "later gap") : "") + ".");
    }

    private Optional<String> unreserved() {
        if (purchase.reservations().isEmpty()) {
            return Optional.of(Format.count(result.chosen().plan().heldNodes(), "node") + ", rented by the hour"
                    + (purchase.uses(PurchaseKind.SPOT) ? " as spot nodes, which can be taken back," : "")
                    + " from " + words.day(result.chosen().start()) + " until the work is done.");
        }
        return Descriptions.onDemandPlace(purchase)
                .or(() -> Optional.of("if the reserved days run out").filter(tail -> purchase.tailNodes() > 0))
                .map(place -> "Further nodes are rented by the hour " + place + ".");
    }

    private Optional<String> pilot() {
        Payer payer = new Payer(result);
        return result.pilot()
                .map(pilot -> "First, a trial run for about " + payer.about(pilot.costUsd())
                        + (pilot.meetsLimitsAfter().isPresent()
                                ? ", which may show that the limits can be met."
                                : ", which is expected to save " + payer.about(pilot.savesUsd()) + "."));
    }

    private String dates(Instant from, Instant until) {
        return "from " + words.day(from) + " to " + words.day(until);
    }
}
