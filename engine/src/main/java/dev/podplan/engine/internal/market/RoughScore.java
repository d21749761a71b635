package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.units.Seconds;

/**
 * How an arrangement does by arithmetic. Each grade is the number of {@linkplain Quantiles trials} that it passes.
 *
 * @param holds the grade of ending before the tail
 * @param onTime the grade of meeting the deadline, with the on-demand nodes that it may count on
 * @param meets the grade of meeting the budget as well
 * @param unaided the grade of asking for no on-demand nodes
 * @param shortfall by what share it exceeds the deadline and the budget; infinite where it may not finish at all
 */
record RoughScore(
        Arrangement arrangement,
        double cost,
        double seconds,
        int holds,
        int onTime,
        int meets,
        int unaided,
        double shortfall) {
    static RoughScore of(Scenario scenario, Arrangement arrangement) {
        Quantiles quantiles = arrangement.cluster().quantiles();
        PurchaseOptions options = arrangement.cluster().config().site().purchaseOptions();
        double deadline = arrangement.cluster().deadline();
        double budget = scenario.billWithinBudget();
        double chance = options.onDemand().chance();
        double cost = 0;
        double seconds = 0;
        double served = 0;
        for (int quantile = 0; quantile < quantiles.count(); quantile++) {
            Arrangement.Run run = arrangement.run(quantile);
            cost += run.usd() / quantiles.count();
            seconds += run.seconds() / quantiles.count();
            served += run.lateness() > 0 ? 0 : (run.asked() ? chance : 1) / quantiles.count();
        }
        boolean mayOverrun = options.allowsOnDemand(arrangement.tail());
        int holds = 0;
        int onTime = 0;
        int meets = 0;
        int unaided = 0;
        double shortfall = Double.POSITIVE_INFINITY;
        for (int grade = Quantiles.DOUBTFUL; grade <= Quantiles.SURE; grade++) {
            Arrangement.Run run = arrangement.run(quantiles.trial(grade));
            boolean finishes = run.held() || mayOverrun;
            boolean inTime = finishes
                    && run.lateness() <= 0
                    && (!run.asked() || chance == 1 || isEnough(served, grade, scenario.limits(), quantiles));
            holds += run.held() ? 1 : 0;
            onTime += inTime ? 1 : 0;
            meets += inTime && run.usd() <= budget ? 1 : 0;
            unaided += run.asked() ? 0 : 1;
            if (grade == Quantiles.LIKELY && finishes) {
                shortfall = Math.max(0, run.lateness()) / (Double.isFinite(deadline) ? deadline : Seconds.DAY)
                        + Math.max(0, run.usd() / budget - 1);
            }
        }
        return new RoughScore(arrangement, cost, seconds, holds, onTime, meets, unaided, shortfall);
    }

    int grade(Aim aim) {
        return aim == Aim.ASSURED ? Math.min(meets, unaided) : meets;
    }

    /** The same, whatever the budget. */
    int gradeOnTime(Aim aim) {
        return aim == Aim.ASSURED ? Math.min(onTime, unaided) : onTime;
    }

    /** The share of runs that get their on-demand nodes and are on time is known only to within one quantile. */
    private static boolean isEnough(double served, int grade, Limits limits, Quantiles quantiles) {
        double doubt = quantiles.count() == 1 ? 0 : 1.0 / quantiles.count();
        return limits.met(served + (grade <= Quantiles.LIKELY ? doubt : -doubt));
    }
}
