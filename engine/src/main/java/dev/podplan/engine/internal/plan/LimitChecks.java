package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Seconds;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Which limits apply to a plan, and how often its runs meet each. */
public final class LimitChecks {
    private LimitChecks() {}

    public static List<Limit> on(Scenario scenario, Plan plan) {
        List<Limit> limits = new ArrayList<>();
        if (plan.site().hasDeadline(scenario.limits())) {
            limits.add(Limit.DEADLINE);
        }
        scenario.limits().budget().ifPresent(budget -> limits.add(Limit.BUDGET));
        PurchaseOptions purchaseOptions = plan.site().purchaseOptions();
        if (purchaseOptions.exceedsQuota(plan.purchase())) {
            limits.add(Limit.QUOTA);
        } else if (!plan.mayUseOnDemand()) {
            limits.add(Limit.RESERVATION);
        }
        limits.add(Limit.COMPLETION);
        return limits;
    }

    /**
     * The limits that too few runs meet. A run that outlasts its reservation with no on-demand nodes to go on with meets
     * none, but the deadline and the budget are named beside that only if they would be missed anyway.
     */
    public static List<Limit> missed(Scenario scenario, Plan plan, RunModel model, Outcome outcome) {
        Limits limits = scenario.limits();
        List<Limit> missed = on(scenario, plan).stream()
                .filter(limit -> !limits.met(chance(limit, model, outcome)))
                .toList();
        return missed.stream()
                .filter(limit -> !missed.contains(Limit.RESERVATION)
                        || switch (limit) {
                            case DEADLINE -> lateness(model, outcome, limits.confidence()) > 0;
                            case BUDGET ->
                                model.againstBudget(outcome).at(limits.confidence())
                                        > model.budget().usd();
                            case RESERVATION, QUOTA, COMPLETION -> true;
                        })
                .toList();
    }

    /** The seconds by which this share of runs miss the scenario's deadline or a job's; below 0 where they meet all. */
    public static double lateness(RunModel model, Outcome outcome, double share) {
        return Math.max(
                outcome.hours().at(share) * Seconds.HOUR - model.deadlineSeconds(),
                outcome.jobs().overdueAt(share));
    }

    /** The share of runs that meet the limit. Of several deadlines, it is that of the one most often missed. */
    public static double chance(Limit limit, RunModel model, Outcome outcome) {
        return switch (limit) {
            case DEADLINE ->
                model.queue().stream()
                        .flatMapToDouble(queue -> IntStream.range(0, queue.size())
                                .filter(job -> Double.isFinite(queue.copy(job).deadline()))
                                .mapToDouble(
                                        job -> outcome.jobs().each().get(job).onTime()))
                        .reduce(outcome.onTime(), Math::min);
            case BUDGET -> outcome.withinBudget();
            case RESERVATION -> outcome.withinReservation();
            case QUOTA -> 0;
            case COMPLETION ->
                1
                        - outcome.stopped()
                        - (outcome.onDemand().chance() > 0 ? outcome.onDemand().stranded() : 0);
        };
    }
}
