package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.LimitChecks;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.Reason;
import dev.podplan.engine.internal.result.Reasons;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.units.Money;

/** Finds why a plan lost or failed. */
public final class Losses {
    /** Dollars below this are rounding. */
    static final double HALF_A_DOLLAR = 0.5;

    private Losses() {}

    /** Why a plan is not the one chosen. */
    public static Reasons why(Scenario scenario, Evaluation loser, Evaluation winner) {
        if (!loser.meetsLimits()) {
            return misses(scenario, loser);
        }
        double saves = winner.cost() - loser.cost();
        if (saves < -HALF_A_DOLLAR) {
            return Reasons.of(new PlanReason.Dearer(new Money(-saves)));
        }
        double moreCredit =
                winner.outcome().cost(CostLine.CREDITS) - loser.outcome().cost(CostLine.CREDITS);
        if (moreCredit > HALF_A_DOLLAR && loser.rankedCost() > winner.rankedCost()) {
            return Reasons.of(new PlanReason.MoreCredit(new Money(moreCredit)));
        }
        if (loser.leansUnvouched() && !winner.leansUnvouched()) {
            return Reasons.of(new PlanReason.NeedsOnDemand(
                    new Money(saves), loser.outcome().onDemand().needed()));
        }
        if (loser.plan().pieces() > winner.plan().pieces()
                && saves <= scenario.limits().tolerance() * winner.cost()) {
            return Reasons.of(
                    new PlanReason.MorePieces(new Money(saves), loser.plan().pieces()));
        }
        if (winner.hours() <= Ranking.SOONER * loser.hours()) {
            return Reasons.of(new PlanReason.Slower(new Money(saves), loser.hours() - winner.hours()));
        }
        return Reasons.of(
                saves <= scenario.limits().tolerance() * winner.cost()
                        ? new PlanReason.SameCost(saves / Math.max(1, winner.cost()))
                        : new PlanReason.TooNearALimit());
    }

    /** Every limit that a plan misses. */
    public static Reasons misses(Scenario scenario, Evaluation plan) {
        Outcome outcome = plan.outcome();
        boolean nothingReserved =
                outcome.reserved().usedHours() + outcome.reserved().unusedHours() == 0;
        return new Reasons(plan.missed().stream()
                .<Reason>map(limit -> limit == Limit.RESERVATION && nothingReserved
                        ? new PlanReason.NothingReserved()
                        : new PlanReason.Missed(
                                limit,
                                LimitChecks.chance(limit, plan.model(), outcome),
                                scenario.limits().confidence()))
                .toList());
    }
}
