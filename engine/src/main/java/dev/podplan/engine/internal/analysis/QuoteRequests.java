package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.result.PurchaseItem;
import dev.podplan.engine.internal.result.QuoteRequest;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Turns each estimated reservation into the question to put to AWS. */
final class QuoteRequests {
    private final SearchResult found;
    private final Scenario scenario;
    private final Evaluation best;
    private final Purchase purchase;
    private final Optional<Instant> latest;

    QuoteRequests(SearchResult found) {
        this.found = found;
        this.scenario = found.scenario();
        this.best = found.best();
        this.purchase = best.purchase();
        this.latest = Conditions.latestStart(scenario, best);
    }

    /** In the order of their starts. */
    List<QuoteRequest> all() {
        return PurchaseItem.of(purchase.toBuy()).stream()
                .flatMap(item -> of(item).stream())
                .toList();
    }

    /** Empty where there is nothing to ask for: the item is quoted, or the plan misses its limits. */
    Optional<QuoteRequest> of(PurchaseItem item) {
        if (item.quoted() || !best.meetsLimits()) {
            return Optional.empty();
        }
        Instant startAfter = item.start().isAfter(scenario.start()) ? item.start() : scenario.start();
        Optional<Instant> endBefore = Optional.of(item.end());
        // A reservation that must fit nodes whose dates are fixed keeps its own. Others may all move in step.
        if (!item.extension() && (purchase.reservations().size() == 1 || Conditions.movesAsOne(purchase))) {
            Instant first = purchase.toBuy().get(0).start();
            startAfter = scenario.start().plus(Duration.between(first, item.start()));
            endBefore = latest.map(start -> start.plus(Duration.between(first, item.end())));
        }
        return Optional.of(new QuoteRequest(
                item.kind(),
                item.nodes(),
                Math.round(item.days() * Seconds.DAY / Seconds.HOUR),
                startAfter,
                endBefore,
                item.extension(),
                larger(),
                onDemand()));
    }

    private Optional<QuoteRequest.Fallback> larger() {
        return latest.flatMap(start -> found.frontier().stream()
                .map(Rival::evaluation)
                .filter(plan -> plan.meetsLimits()
                        && plan.plan().site().label().equals(best.plan().site().label()))
                .map(plan -> fallback(plan, Conditions.latestStart(scenario, plan)))
                .filter(other -> other.latestStart().filter(start::isBefore).isPresent())
                .findFirst());
    }

    private Optional<QuoteRequest.Fallback> onDemand() {
        return found.rival(Alternative.Role.ON_DEMAND)
                .filter(rival -> !rival.isOverQuota())
                .map(Rival::evaluation)
                .map(plan -> fallback(
                        plan,
                        Conditions.slack(scenario, plan).map(seconds -> Seconds.after(scenario.start(), seconds))));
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
