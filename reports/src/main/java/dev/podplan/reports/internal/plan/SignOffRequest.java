package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.time.Instant;
import java.util.List;

/** The top of the sign-off: go or no-go, and the four figures to decide on. */
final class SignOffRequest {
    private final PlanResult result;
    private final Scenario scenario;
    private final Evaluation best;
    private final Wording words;
    private final Approval approval;

    SignOffRequest(PlanResult result, Approval approval) {
        this.result = result;
        this.scenario = result.scenario();
        this.best = result.best();
        this.words = new Wording(result);
        this.approval = approval;
    }

    Block.Lead lead() {
        Block.Lead lead = words.lead();
        Purchase purchase = best.purchase();
        if (!lead.good()) {
            return new Block.Lead("No-go. " + lead.text(), false);
        }
        boolean estimate = purchase.needsQuote();
        String verdict =
                result.question() == Question.SIMULATE && !scenario.limits().anyStated()
                        ? ""
                        : estimate ? "Go, once AWS has quoted it. " : "Go. ";
        if (purchase.toBuy().isEmpty()) {
            return new Block.Lead(verdict + lead.text(), true);
        }
        Reservation first = purchase.toBuy().get(0);
        return new Block.Lead(
                verdict + lead.text() + (first.extension() ? " The extension" : " The reservation") + " runs from "
                        + words.day(first.start()) + " to "
                        + words.day(purchase.end().orElseThrow())
                        + first.zone().map(zone -> " in " + zone).orElse("")
                        + (hasGap(purchase) ? ", with a gap." : "."),
                true);
    }

    Block.Highlights highlights() {
        Outcome outcome = best.outcome();
        Purchase purchase = best.purchase();
        boolean scarce = best.plan().site().platform().capacityScarce();
        return new Block.Highlights(List.of(
                new Block.Highlight(
                        best.meetsLimits() ? "Amount to approve" : "It would need",
                        Format.dollars(approval.amountUsd()),
                        "enough in " + Format.percent(scenario.limits().confidence()) + " of runs"
                                + (scenario.progress().isPresent() ? ", with what is spent" : "")),
                new Block.Highlight(
                        "Not refundable",
                        Format.dollars(approval.nonRefundableUsd()),
                        purchase.toBuy().isEmpty()
                                ? "nothing to pay up front"
                                : purchase.quoted() ? "up front, as quoted" : "up front, not yet quoted"),
                outcome.stopped() > 0.1
                        ? new Block.Highlight(
                                "Done by (P90)", "Never", Format.percent(outcome.stopped()) + " of runs are given up")
                        : new Block.Highlight(
                                "Done by (P90)",
                                words.day(scenario.afterHours(outcome.hours().p90())),
                                scenario.limits().deadline().isPresent()
                                        ? Format.percent(outcome.onTime()) + " of runs are on time"
                                        : "no deadline stated"),
                new Block.Highlight(
                        "Capacity",
                        best.assured() ? "Assured" : scarce ? "Not assured" : "On demand",
                        purchase.reservations().isEmpty()
                                ? "nothing is reserved"
                                : Format.percent(outcome.withinReservation()) + " of runs end inside the plan")));
    }

    private static boolean hasGap(Purchase purchase) {
        Instant end = purchase.end().orElseThrow();
        return purchase.toBuy().stream()
                .map(Reservation::end)
                .anyMatch(stop ->
                        stop.isBefore(end) && purchase.reservations().stream().noneMatch(next -> next.holds(stop)));
    }
}
