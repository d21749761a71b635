package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.result.QuoteRequest;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.Optional;

/** Turns an estimated reservation into the question to put to AWS. */
final class QuoteRequests {
    private QuoteRequests() {}

    /** Empty where there is nothing to ask for: the plan is quoted, misses its limits, or only extends what is owned. */
    static Optional<QuoteRequest> of(SearchResult found) {
        Scenario scenario = found.scenario();
        Evaluation best = found.best();
        Reservation first = best.purchase().toBuy().stream()
                .filter(reservation -> !reservation.quoted() && !reservation.extension())
                .findFirst()
                .orElse(null);
        if (first == null || !best.meetsLimits()) {
            return Optional.empty();
        }
        Optional<Instant> latest = Conditions.latestStart(scenario, best);
        Optional<QuoteRequest.Fallback> larger = latest.flatMap(start -> found.frontier().stream()
                .map(Rival::evaluation)
                .filter(plan -> plan.meetsLimits()
                        && plan.plan().site().label().equals(best.plan().site().label()))
                .map(plan -> fallback(plan, Conditions.latestStart(scenario, plan)))
                .filter(other -> other.latestStart().filter(start::isBefore).isPresent())
                .findFirst());
        Optional<QuoteRequest.Fallback> onDemand = found.rival(Alternative.Role.ON_DEMAND)
                .map(Rival::evaluation)
                .map(plan -> fallback(
                        plan,
                        Conditions.slack(scenario, plan).map(seconds -> Seconds.after(scenario.start(), seconds))));
        return Optional.of(new QuoteRequest(
                first.kind(),
                first.nodes(),
                Math.round(first.seconds() / Seconds.HOUR),
                scenario.start(),
                latest.map(start -> Seconds.after(start, first.seconds())),
                larger,
                onDemand));
    }

    private static QuoteRequest.Fallback fallback(Evaluation plan, Optional<Instant> latestStart) {
        return new QuoteRequest.Fallback(
                plan.config().nodes(),
                Descriptions.purchase(plan.purchase()),
                plan.cost(),
                plan.outcome().costUsd().p90(),
                latestStart,
                plan.missed());
    }
}
