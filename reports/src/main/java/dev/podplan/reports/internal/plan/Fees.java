package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseItem;
import dev.podplan.engine.internal.units.Format;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** The sentences about the fees that are to be paid, and those that are paid already. */
final class Fees {
    private final PlanResult result;
    private final Figures best;
    private final Purchase purchase;

    Fees(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.purchase = best.purchase().parts();
    }

    /** What is paid before the run, and for which dates. */
    Optional<String> upfront() {
        if (purchase.toBuy().isEmpty()) {
            return Optional.empty();
        }
        Fee fee = best.purchase().fee();
        DoubleFunction<String> amount = purchase.quoted() ? Format::dollars : Format::about;
        String list = amount.apply(fee.list().usd());
        boolean partly = !purchase.offerings().isEmpty();
        String paid = terms().map(terms -> amount.apply(fee.taxed().usd()) + " " + terms + " ("
                        + (purchase.quoted()
                                ? "the quote is "
                                : (partly ? "partly " : "") + "estimated at AWS's list price, ")
                        + list + ")")
                .orElse(list + (purchase.quoted() ? " as quoted" : partly ? " (partly an estimate)" : " (estimate)"));
        List<Reservation> bought = purchase.toBuy();
        String dates = result.steps().size() > 1
                ? result.steps().size() + " reservations from "
                        + dates(bought.get(0).start(), Purchase.of(bought).end().orElseThrow(), bought)
                : bought.stream()
                        .map(block -> dates(block.start(), block.end(), List.of(block)))
                        .distinct()
                        .collect(Collectors.joining(" and "));
        return Optional.of(paid + ", not refundable; " + dates);
    }

    private String dates(Instant from, Instant until, List<Reservation> reservations) {
        return Format.instant(from, result.terms().timezone()) + " to "
                + Format.instant(until, result.terms().timezone()) + zones(reservations);
    }

    /** {@code " in us-east-1a"}, or nothing where no zone is known. */
    private static String zones(List<Reservation> reservations) {
        List<String> zones = reservations.stream()
                .flatMap(reservation -> reservation.zone().stream())
                .distinct()
                .toList();
        return zones.isEmpty() ? "" : " in " + Format.list(zones);
    }

    /** What makes the fee that is paid differ from AWS's, if anything does. */
    private Optional<String> terms() {
        Fee fee = best.purchase().fee();
        boolean discounted = !fee.net().equals(fee.list());
        boolean taxed = !fee.taxed().equals(fee.net());
        return fee.adjusted()
                ? Optional.of("with " + (discounted && taxed ? "discount and tax" : discounted ? "discount" : "tax"))
                : Optional.empty();
    }

    /** When what the user already owns ends, and until when it can be extended. */
    Optional<String> owned() {
        boolean several = PurchaseItem.plans(purchase.owned()).size() > 1;
        // Where another reservation takes over, the plan does not count on an extension. Only on HyperPod do the
        // nodes go at the last moment to extend; elsewhere they stay half an hour longer.
        boolean toExtend = result.deployment().orchestrator().isPresent()
                && (!new Wording(result).severalReservations()
                        || purchase.toBuy().stream().anyMatch(Reservation::extension));
        return result.reservation()
                .extendBy()
                .map(moment -> Format.instant(moment, result.terms().timezone()))
                .map(cutoff -> (several ? "their fees are" : "its fee is") + " sunk and not counted again; "
                        + (toExtend
                                ? (several ? "one reservation's " : "") + "nodes go at " + cutoff
                                        + ", so extend before then"
                                : (several ? "the last" : "it") + " can be extended until " + cutoff));
    }
}
