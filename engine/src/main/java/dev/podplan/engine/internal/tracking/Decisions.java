package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.TrackResult.Action;
import dev.podplan.engine.internal.result.TrackResult.Decision;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What there is to decide about the rest of a run, and by when. */
final class Decisions {
    private final Standing now;
    private final Scenario scenario;
    private final Rest rest;
    private final Evaluation plan;
    private final double confidence;
    private final List<Decision> found = new ArrayList<>();

    private Decisions(Standing now, Rest rest) {
        this.now = now;
        this.scenario = rest.scenario();
        this.rest = rest;
        this.plan = rest.plan();
        this.confidence = scenario.limits().confidence();
    }

    /** The earliest first. There is always one. */
    static List<Decision> of(Standing now, Rest rest) {
        Decisions decisions = new Decisions(now, rest);
        decisions.purchases();
        decisions.money();
        decisions.deadline();
        if (decisions.found.isEmpty()) {
            decisions.ending();
        }
        return decisions.found.stream()
                .sorted(Comparator.comparing(Decision::by))
                .toList();
    }

    private void purchases() {
        Site site = plan.plan().site();
        for (Reservation bought : plan.purchase().toBuy()) {
            add(
                    bought.extension() ? Action.EXTEND : Action.RESERVE,
                    bought.extension() ? site.platform().extendBy(bought.start()) : now.asOf,
                    Optional.of(bought.nodes()),
                    Optional.of(bought.seconds() / Seconds.DAY),
                    Optional.of(Fee.of(bought.upfront(), site.prices(), scenario.accounting())
                            .taxed()
                            .usd()));
        }
        if (rest.outlastsReservation()) {
            Instant end = plan.purchase().end().orElseThrow();
            double seconds = Seconds.between(end.minus(site.platform().cutoff()), rest.finish(confidence));
            int tail = plan.purchase().tailNodes();
            add(
                    Action.GO_ON_DEMAND,
                    site.platform().extendBy(end),
                    Optional.of(tail > 0 ? tail : plan.config().heldNodes()),
                    Optional.of(Math.max(0, seconds) / Seconds.DAY),
                    Optional.of(plan.outcome().cost(CostLine.ON_DEMAND)
                            * (1 + scenario.accounting().taxShare())));
        }
    }

    /** More is needed by the time that the approved amount runs out: with a purchase, or else as the hours are billed. */
    private void money() {
        double approved = now.plan.approveUsd();
        double needed = Math.max(plan.cost(), plan.outcome().payable().at(confidence));
        boolean overBudget = plan.missed().contains(Limit.BUDGET);
        if (needed <= approved * (1 + (overBudget ? 0 : scenario.limits().tolerance()))) {
            return;
        }
        double paid = now.spending.total();
        Instant from = now.asOf;
        for (Decision purchase :
                found.stream().sorted(Comparator.comparing(Decision::by)).toList()) {
            from = paid > approved ? from : purchase.by();
            paid += purchase.action() == Action.GO_ON_DEMAND
                    ? 0
                    : purchase.usd().orElse(0.0);
        }
        double share = paid >= approved ? 0 : (approved - paid) / (needed - paid);
        add(
                Action.APPROVE_MORE,
                Seconds.after(from, share * Math.max(0, Seconds.between(from, rest.finish(confidence))))
                        .truncatedTo(ChronoUnit.MINUTES),
                Optional.empty(),
                Optional.empty(),
                Optional.of(needed - approved));
    }

    private void deadline() {
        Optional<Instant> deadline = now.plan.scenario().limits().deadline();
        double late = Math.max(
                deadline.map(date -> Seconds.between(date, rest.finish(confidence)))
                        .orElse(0.0),
                plan.outcome().jobs().overdueAt(confidence));
        if (late > 0) {
            add(Action.MOVE_DEADLINE, now.asOf, Optional.empty(), Optional.of(late / Seconds.DAY), Optional.empty());
        }
    }

    private void ending() {
        Optional<Instant> end = plan.purchase().end().filter(now.asOf::isBefore);
        add(
                end.isPresent() ? Action.LET_RESERVATION_END : Action.DELETE_CLUSTER,
                end.map(plan.plan().site().platform()::extendBy).orElse(rest.finish(0.5)),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    private void add(Action action, Instant by, Optional<Integer> nodes, Optional<Double> days, Optional<Double> usd) {
        found.add(new Decision(action, by.isBefore(now.asOf) ? now.asOf : by, nodes, days, usd));
    }
}
