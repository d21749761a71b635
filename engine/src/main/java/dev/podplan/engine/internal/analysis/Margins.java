package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Limit;
import dev.podplan.engine.internal.plan.PlanResult;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;

/**
 * The figures behind a decision to prepay.
 *
 * @param nonRefundable the fee after any discount
 * @param breakEvenUse the share of the usable reserved hours at which the fee equals their on-demand price
 * @param holdsUpTo the most that steps can take, as a multiple of their median, for the run to end inside the reservation
 * @param meetsLimitsUpTo the same for the deadline and the budget; empty without either
 * @param pilotWorth the most that knowing the step time before buying would save, on average
 * @param pilotCost of setting the cluster up on demand and training for an hour
 */
public record Margins(
        Money nonRefundable,
        OptionalDouble breakEvenUse,
        OptionalDouble holdsUpTo,
        OptionalDouble meetsLimitsUpTo,
        Money pilotWorth,
        Money pilotCost) {
    private static final int RUNS = 400;
    private static final int HALVINGS = 14;
    private static final double WIDEST_FACTOR = 16;

    public static Margins of(PlanResult result, Planner planner) {
        Evaluation best = result.best();
        Prices prices = best.plan().site().prices();
        Money fee = prices.net(CostLine.RESERVATION, best.purchase().upfront());
        Money onDemand = prices.netNode(PurchaseKind.ON_DEMAND);
        double cutoff = Seconds.of(best.plan().site().platform().cutoff());
        double nodeHours = best.purchase().toBuy().stream()
                        .mapToDouble(segment ->
                                Math.min(segment.nodes(), best.config().heldNodes())
                                        * (segment.seconds() - (segment.extension() ? 0 : cutoff)))
                        .sum()
                / Seconds.HOUR;
        List<Limit> limits = Limit.on(result.scenario(), best.plan()).stream()
                .filter(limit -> limit == Limit.DEADLINE || limit == Limit.BUDGET)
                .toList();
        double pilotHours = 1
                + (best.config().assumptions().mean(Assumption.SETUP)
                                + best.config().assumptions().mean(Assumption.RESTART))
                        / Seconds.HOUR;
        return new Margins(
                fee,
                nodeHours > 0 ? OptionalDouble.of(fee.usd() / (nodeHours * onDemand.usd())) : OptionalDouble.empty(),
                slowest(
                        result,
                        best.purchase().reservations().isEmpty() ? List.of() : List.of(Limit.RESERVATION),
                        planner.workers()),
                slowest(result, limits, planner.workers()),
                planner.worthOfKnowingSpeed(result.scenario(), best),
                onDemand.times(pilotHours * best.config().heldNodes()));
    }

    /** By bisection, with the step time held exact and all else still drawn. Empty where no speed in reach will do. */
    private static OptionalDouble slowest(PlanResult result, List<Limit> limits, Workers workers) {
        Draws draws = Draws.stratified(result.scenario().seed(), Trials.affordable(result.best(), RUNS));
        DoublePredicate holds = factor -> {
            Outcome outcome = Simulator.run(
                    result.best().model().withStepSeconds(step -> Uncertain.exactly(step.median() * factor)),
                    draws,
                    workers);
            return limits.stream().allMatch(limit -> result.scenario().limits().met(limit.chance(outcome)));
        };
        double fast = 1 / WIDEST_FACTOR;
        double slow = WIDEST_FACTOR;
        if (limits.isEmpty() || result.best().config().trainingJobs().isEmpty() || !holds.test(fast)) {
            return OptionalDouble.empty();
        }
        for (int i = 0; i < HALVINGS; i++) {
            double middle = Math.sqrt(fast * slow);
            if (holds.test(middle)) {
                fast = middle;
            } else {
                slow = middle;
            }
        }
        return OptionalDouble.of(fast);
    }
}
