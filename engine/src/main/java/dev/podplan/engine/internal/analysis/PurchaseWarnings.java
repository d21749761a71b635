package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.UnusedPlan;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What to know before paying for a plan's nodes. */
final class PurchaseWarnings {
    private final Scenario scenario;
    private final Evaluation best;
    private final RunConfig config;
    private final Purchase purchase;
    private final List<Warning> warnings = new ArrayList<>();

    private PurchaseWarnings(Scenario scenario, Evaluation best) {
        this.scenario = scenario;
        this.best = best;
        this.config = best.config();
        this.purchase = best.purchase();
    }

    static List<Warning> of(Scenario scenario, Evaluation best, List<Rival> alternatives) {
        PurchaseWarnings found = new PurchaseWarnings(scenario, best);
        UnusedPlan.in(scenario, best).forEach(found::unused);
        found.capacity(alternatives);
        found.reservation();
        found.sideBySide();
        found.segments();
        undatedPrice(best)
                .ifPresent(kind -> found.add(
                        "undated-price",
                        "The " + Format.word(kind) + " price of "
                                + Format.rate(
                                        best.plan().site().prices().node(kind).usd())
                                + " has no date, and may be far from today's. Check it, and state it as prices."
                                + kind.key() + "."));
        return found.warnings;
    }

    /** A way to buy that the plan uses at a catalog rate of unknown age. */
    static Optional<PurchaseKind> undatedPrice(Evaluation plan) {
        return plan.purchase().segments().stream()
                .filter(segment ->
                        !(segment instanceof Reservation reservation && (reservation.quoted() || reservation.owned())))
                .map(Segment::kind)
                .filter(kind -> Optional.ofNullable(
                                plan.plan().site().prices().nodes().get(kind))
                        .filter(price -> price.asOf() == null && price.origin() != Origin.STATED)
                        .isPresent())
                .findFirst();
    }

    private void unused(UnusedPlan unused) {
        String name = unused.plan().id().isEmpty()
                ? "The reservation that you own"
                : "Your reservation " + unused.plan().id();
        add("owned-not-used", name + " is not used (" + unused.why().full() + ").");
    }

    private void capacity(List<Rival> alternatives) {
        if (!best.leansOnDemand() && !purchase.uses(PurchaseKind.SPOT)) {
            return;
        }
        String price = alternatives.stream()
                .filter(other -> other.role() == Alternative.Role.WHOLE_PLAN
                        && other.evaluation().assured()
                        && !other.isOverQuota()
                        && !other.evaluation().equals(best))
                .findFirst()
                .map(whole -> {
                    double more = whole.evaluation().cost() - best.cost();
                    String assures =
                            " The " + Descriptions.purchase(whole.evaluation().purchase()) + " would assure it";
                    return whole.evaluation().meetsLimits()
                            ? assures + ", for " + Format.about(Math.abs(more)) + (more < 0 ? " less." : " more.")
                            : assures + " for "
                                    + Format.about(whole.evaluation().cost()) + " in all, but misses the "
                                    + Format.word(whole.evaluation().missed().get(0)) + ".";
                })
                .orElse("");
        add(
                "capacity-not-assured",
                "Capacity not assured: " + (purchase.uses(PurchaseKind.SPOT) ? "spot" : "on-demand")
                        + " nodes are often not to be had." + price);
    }

    private void reservation() {
        if (purchase.toBuy().isEmpty()) {
            return;
        }
        estimates();
        if (best.outcome().cost(CostLine.CREDITS) < 0
                && scenario.accounting().credits().stream()
                        .anyMatch(credit -> !credit.subsidy() && credit.covers().contains(CostLine.RESERVATION))) {
            add(
                    "credit-for-fee",
                    "Credits are counted against the reservation's fee, but the terms of many exclude upfront fees. Check"
                            + " yours; if they do, give the credit covers: [on_demand, storage, controller].");
        }
        if (!config.trainingJobs().isEmpty()
                && config.trainingJobs().stream()
                        .allMatch(job -> job.speed().stepSeconds().isExact())) {
            add(
                    "exact-step-time",
                    "This purchase rests on an exact step_time, which leaves no margin for a slower run. Give a range, such as 9s..12s.");
        }
    }

    private void estimates() {
        List<Reservation> estimates = purchase.toBuy().stream()
                .filter(reservation -> !reservation.quoted())
                .toList();
        List<Reservation> plans = estimates.stream()
                .filter(reservation -> !reservation.extension())
                .toList();
        if (plans.size() < estimates.size()) {
            add(
                    "estimated-plan",
                    estimates.size() - plans.size() > 1
                            ? "The extensions are estimates, not quotes, and AWS sells one only if it has the capacity."
                            : "The extension is an estimate, not a quote, and AWS sells one only if it has the capacity.");
        }
        if (plans.isEmpty()) {
            return;
        }
        Reservation last = plans.get(plans.size() - 1);
        boolean several = plans.size() > 1;
        String one = purchase.reservations().size() > 1 ? "One " : "The ";
        if (config.site().purchaseOptions().supply() instanceof Supply.Fixed) {
            add(
                    "estimated-plan",
                    several
                            ? plans.size() + " reservations name no offering, so their dates and fees are not quotes."
                            : one + "reservation names no offering, so its dates and fee are not a quote.");
        } else {
            add(
                    "estimated-plan",
                    (several
                                    ? "The " + plans.size() + " reservations are estimates, not quotes. "
                                    : "The " + (purchase.owned().isEmpty() ? "" : "new ")
                                            + "reservation is an estimate, not a quote. ")
                            + leadTimes(last) + "Get quotes, and list them under purchase.offerings.");
        }
        Duration longestLead = config.site().platform().rules(last.kind()).longestLead();
        if (last.start().isAfter(scenario.start().plus(longestLead))) {
            add(
                    "not-yet-on-sale",
                    "Reservations are sold at most " + longestLead.toDays() + " days ahead, so "
                            + (purchase.reservations().size() > 1
                                    ? "the one that starts " + Format.utc(last.start())
                                    : "this one")
                            + " cannot be bought before "
                            + Format.utc(last.start().minus(longestLead)) + ".");
        }
    }

    private void sideBySide() {
        List<Reservation> all = purchase.reservations();
        long most = all.stream()
                .mapToLong(one ->
                        all.stream().filter(other -> other.holds(one.start())).count())
                .max()
                .orElse(0);
        if (most > 1) {
            add(
                    "plans-side-by-side",
                    "This takes " + most
                            + " reservations side by side. One job across several is unverified: ask AWS first.");
        }
    }

    private void segments() {
        purchase.toBuy().stream()
                .filter(segment -> segment.start().isBefore(scenario.start()))
                .findFirst()
                .ifPresent(early -> add(
                        "reservation-starts-early",
                        (purchase.reservations().size() > 1 ? "A" : "The") + " reservation begins "
                                + Format.duration(Seconds.between(early.start(), scenario.start()))
                                + " before the scenario's start, and that time is paid for but not used."));
        purchase.toBuy().stream()
                .flatMap(bought -> bought.zone().stream())
                .findFirst()
                .filter(zone -> purchase.owned().stream()
                        .anyMatch(plan -> plan.zone().isEmpty()
                                && plan.start().isBefore(purchase.end().orElseThrow())))
                .filter(zone -> purchase.toBuy().stream().anyMatch(bought -> !bought.extension()))
                .ifPresent(
                        zone -> add(
                                "zone-unknown",
                                "The reservation that you own names no zone, and is taken to be in " + zone
                                        + ", where the rest is bought. If it is not, state its zone, as in progress.reservation.zone."));
        purchase.toBuy().stream()
                .filter(bought -> bought.extension() && bought.quoted())
                .filter(bought -> purchase.owned().stream()
                        .anyMatch(plan -> plan.end().equals(bought.start()) && plan.nodes() != bought.nodes()))
                .findFirst()
                .ifPresent(guessed -> add(
                        "extension-guessed",
                        "Several of your reservations end where "
                                + guessed.offering().orElseThrow()
                                + " begins. By its fee it is taken to extend the one of "
                                + Format.count(guessed.nodes(), "node") + ". Check that before you pay."));
        if (!purchase.inOneZone()) {
            add(
                    "several-zones",
                    "The reservations are in different zones, but a cluster and its file system stay in one.");
        }
        Window tail = best.model().timeline().get(best.model().timeline().size() - 1);
        if (purchase.tailNodes() > 0
                && purchase.tailNodes() < tail.onDemand()
                && config.site().cluster().schedule().isEmpty()) {
            add(
                    "segment-too-small",
                    "Not every job can run on the on-demand segment's nodes, so " + tail.onDemand()
                            + " are simulated and billed in its place.");
        }
    }

    private String leadTimes(Reservation estimate) {
        List<String> days = config.site().platform().rules(estimate.kind()).publishedLeadDays().stream()
                .map(Object::toString)
                .toList();
        return days.size() < 2
                ? ""
                : "The " + days.size() + " quotes that have been published started "
                        + Format.list(days)
                        + " days out, and each was for only one node and one day. ";
    }

    private void add(String code, String message) {
        warnings.add(new Warning(code, message));
    }
}
