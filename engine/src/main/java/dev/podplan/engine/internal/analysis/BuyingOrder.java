package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.result.PurchaseItem;
import dev.podplan.engine.internal.result.PurchaseStep;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.units.Money;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Puts a purchase in the order in which to buy it, and finds what is at risk at each step.
 *
 * <p>AWS sells offerings first come, first served, and refunds nothing. Nothing tells which is likeliest to go, so the
 * cheapest comes first: whichever step fails, no other order has paid less by then. With fees of $40,000, $60,000 and
 * $130,000, at most $100,000 is sunk when one turns out to have gone; with the dearest first it is $190,000.
 *
 * <p>Two things go before that. An extension can only follow its plan. And an estimate comes before any quote, since
 * nobody has offered it yet and asking costs nothing.
 */
final class BuyingOrder {
    /** Each step is a simulation of its own, and a purchase that is spelled out may have a thousand. */
    private static final int MOST_SIMULATED = 20;

    private static final Comparator<PurchaseItem> SOONEST = Comparator.comparing(PurchaseItem::quoted)
            .thenComparingDouble(item -> item.upfront().usd())
            .thenComparing(PurchaseItem::start);

    private BuyingOrder() {}

    static List<PurchaseStep> of(Scenario scenario, Evaluation best, QuoteRequests requests, Planner planner) {
        List<PurchaseItem> items = ordered(PurchaseItem.of(best.purchase().toBuy()));
        List<PurchaseStep> steps = new ArrayList<>();
        List<Reservation> bought = new ArrayList<>();
        for (PurchaseItem item : items) {
            boolean simulated = items.size() > 1 && best.meetsLimits() && steps.size() < MOST_SIMULATED;
            steps.add(new PurchaseStep(
                    item.offering(),
                    item.kind(),
                    item.nodes(),
                    item.start(),
                    item.end(),
                    item.extension(),
                    paid(scenario, best, item.upfront()),
                    paid(scenario, best, Purchase.of(bought).upfront()),
                    simulated ? Optional.of(ifGone(scenario, best, bought, planner)) : Optional.empty(),
                    requests.of(item)));
            bought.addAll(item.blocks());
        }
        return List.copyOf(steps);
    }

    private static List<PurchaseItem> ordered(List<PurchaseItem> items) {
        List<PurchaseItem> left = new ArrayList<>(items);
        List<PurchaseItem> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            PurchaseItem next = left.stream()
                    .filter(item -> !item.extension() || left.stream().noneMatch(item::lengthens))
                    .min(SOONEST)
                    .orElseThrow();
            left.remove(next);
            ordered.add(next);
        }
        return ordered;
    }

    private static PurchaseStep.IfGone ifGone(
            Scenario scenario, Evaluation best, List<Reservation> bought, Planner planner) {
        Purchase planned = best.purchase();
        // With no reservation at all there is nothing to wait for, and the whole run is on-demand from the start.
        Purchase left = bought.isEmpty() && planned.owned().isEmpty()
                ? Purchase.untilDone(PurchaseKind.ON_DEMAND, best.config().heldNodes())
                : Purchase.of(planned.segments().stream()
                                .filter(segment -> !(segment instanceof Reservation reservation) || reservation.owned())
                                .toList())
                        .plus(bought);
        // On-demand nodes may also take the place of what has gone, beside the part that is bought.
        Purchase filledIn = left.plus(planned.toBuy().stream()
                .filter(gone -> !bought.contains(gone))
                .map(gone -> new Segment.OnDemandSpan(gone.nodes(), gone.start(), gone.end()))
                .toList());
        Evaluation rest = (left.reservations().isEmpty() ? Stream.of(left) : Stream.of(left, filledIn))
                .map(purchase -> planner.evaluate(
                        scenario.withRuns(Trials.affordable(best, scenario.runs())),
                        best.plan().with(purchase)))
                .min(Comparator.comparingDouble((Evaluation one) -> -Math.min(
                                one.outcome().onTime(), scenario.limits().confidence()))
                        .thenComparingDouble(Evaluation::cost))
                .orElseThrow();
        return new PurchaseStep.IfGone(
                rest.cost(), rest.outcome().onTime(), rest.plan().mayUseOnDemand());
    }

    private static double paid(Scenario scenario, Evaluation best, Money list) {
        return Fee.of(list, best.plan().site().prices(), scenario.accounting())
                .taxed()
                .usd();
    }
}
