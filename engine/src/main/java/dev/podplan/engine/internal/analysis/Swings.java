package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Effect;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.FailurePolicy;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Holds each assumption of a plan low and then high, to find its {@link Sensitivity}. */
final class Swings {
    private static final double LEAST_USD = 0.5;
    private static final double LEAST_HOURS = 1 / 120.0;

    private Swings() {}

    static Sensitivity of(Evaluation plan, Trials trials) {
        List<Sensitivity.Swing> swings = trials.each(Levers.of(plan), lever -> swing(lever, trials)).stream()
                .filter(swing -> swing.costUsd() >= LEAST_USD || swing.hours() >= LEAST_HOURS)
                .sorted(Comparator.comparingLong((Sensitivity.Swing swing) -> Math.round(swing.costUsd()))
                        .thenComparingDouble(Sensitivity.Swing::hours)
                        .reversed())
                .toList();
        Comparator<Sensitivity.Swing> byShareMoved = Comparator.comparingDouble(
                swing -> Math.max(swing.costUsd() / Math.max(1, plan.cost()), swing.hours() / plan.hours()));
        Effect calm = trials.of(withoutFailures(plan.model()));
        return new Sensitivity(
                trials.runs(),
                swings,
                swings.stream().sorted(byShareMoved.reversed()).toList(),
                new Sensitivity.WithoutFailures(plan.cost() + calm.costUsd(), plan.hours() + calm.hours(), calm));
    }

    /**
     * A range's ends are set against its median, and not against the plan. Holding it anywhere takes away the rare runs that
     * overrun, so against the plan even its slow end could look cheaper.
     */
    private static Sensitivity.Swing swing(Lever lever, Trials trials) {
        Effect middle = lever.ends().basis() == Sensitivity.Basis.RANGE
                ? trials.of(lever.model().apply(value -> Uncertain.exactly(value.median())))
                : new Effect(0, 0, 1);
        return new Sensitivity.Swing(
                lever.key(),
                lever.label(),
                lever.origin(),
                lever.ends().basis(),
                end(lever, lever.ends().low(), middle, trials),
                end(lever, lever.ends().high(), middle, trials),
                lever.unit());
    }

    private static Sensitivity.End end(Lever lever, UnaryOperator<Uncertain> change, Effect middle, Trials trials) {
        double amount = Math.min(lever.most(), change.apply(lever.value()).median());
        return Sensitivity.End.of(
                amount, lever.unit(), trials.of(lever.model().apply(change)).beyond(middle));
    }

    private static RunModel withoutFailures(RunModel model) {
        Uncertain none = Uncertain.exactly(0);
        FailurePolicy given = model.policy();
        return model.withAssumptions(
                        model.assumptions().with(Assumption.RATE, none).with(Assumption.ROLLBACK_EVERY, none))
                .withPolicy(new FailurePolicy(
                        given.recovery(),
                        given.weibullShape(),
                        Optional.empty(),
                        given.workingHours(),
                        given.clusterPerJob(),
                        given.attempts(),
                        given.longestJobSeconds(),
                        given.spot()));
    }
}
