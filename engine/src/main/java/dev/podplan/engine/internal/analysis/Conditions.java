package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Condition;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what a plan's chances rest on that is not known. */
final class Conditions {
    private Conditions() {}

    static List<Condition> of(Scenario scenario, Evaluation plan) {
        List<Condition> conditions = new ArrayList<>();
        if (plan.purchase().needsQuote()) {
            String what = plan.purchase().toBuy().get(0).extension() ? "extension" : "reservation";
            conditions.add(new Condition(
                    Condition.Code.NEEDS_QUOTE,
                    "AWS offers the " + what + " at about this fee"
                            + latestStart(scenario, plan)
                                    .map(start -> ", starting by " + Format.utc(start))
                                    .orElse("") + "."));
        }
        if (plan.leansOnDemand()) {
            conditions.add(new Condition(Condition.Code.NEEDS_ON_DEMAND, onDemand(plan)));
        }
        if (plan.purchase().uses(PurchaseKind.SPOT)) {
            conditions.add(new Condition(Condition.Code.NEEDS_SPOT, spot(plan)));
        }
        return conditions;
    }

    /** The last start of an estimated reservation that still meets the deadline. Reservations start at one hour of the day. */
    static Optional<Instant> latestStart(Scenario scenario, Evaluation plan) {
        Purchase purchase = plan.purchase();
        if (!purchase.needsQuote()) {
            return Optional.empty();
        }
        Reservation first = purchase.toBuy().get(0);
        // A run that is already on other nodes by then does not move with its reservation.
        boolean waits = !first.extension()
                && purchase.owned().isEmpty()
                && purchase.dated().stream()
                        .noneMatch(segment -> segment.start().isBefore(first.start()));
        return slack(scenario, plan)
                .filter(seconds -> waits)
                .map(seconds -> first.start().plus(Duration.ofDays((long) (seconds / Seconds.DAY))));
    }

    /**
     * How many seconds later the whole run could be and still meet the deadline at the confidence; empty if it misses it
     * already, or there is none.
     *
     * <p>The slowest runs are those that need on-demand nodes. Say that 60% need none, and the rest get them three times
     * in four. For 90% to be on time, 60% + 30% / 0.75 = all the runs must end by the deadline.
     */
    static Optional<Double> slack(Scenario scenario, Evaluation plan) {
        double confidence = scenario.limits().confidence();
        Outcome.OnDemand onDemand = plan.outcome().onDemand();
        double unaided = 1 - onDemand.needed();
        double share = confidence <= unaided ? confidence : unaided + (confidence - unaided) / onDemand.chance();
        return Optional.of(scenario.deadlineSeconds() - plan.outcome().hours().at(Math.min(1, share)) * Seconds.HOUR)
                .filter(seconds -> Double.isFinite(seconds)
                        && seconds >= 0
                        && !plan.missed().contains(Limit.DEADLINE));
    }

    private static String onDemand(Evaluation plan) {
        Outcome.OnDemand onDemand = plan.outcome().onDemand();
        int nodes = plan.model().timeline().stream()
                .mapToInt(Window::onDemand)
                .max()
                .orElse(0);
        return Format.count(nodes, "on-demand " + plan.plan().site().instanceName() + " node") + " can be had"
                + (nodes > 1 ? " at once" : "")
                + (onDemand.chance() < 1 ? ", with the stated chance of " + Format.percent(onDemand.chance()) : "")
                + (onDemand.needed() < 1 ? ". " + Format.percent(onDemand.needed()) + " of runs need that." : ".");
    }

    private static String spot(Evaluation plan) {
        RunModel model = plan.model();
        String life = model.policy().spot().trace().isPresent()
                ? "the pool comes and goes as in the trace"
                : "the pool lasts "
                        + Format.duration(
                                model.assumptions().get(Assumption.SPOT_LIFE).median()) + " at a time on average";
        return Format.count(
                        plan.config().heldNodes(), "spot " + plan.plan().site().instanceName() + " node")
                + " can be had, and " + life + ".";
    }
}
