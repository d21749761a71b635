package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.FailurePolicy;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How far each assumption moves a plan, when it is held low and then high while all others are still drawn.
 *
 * @param swings the largest in cost first, without those that move nothing
 * @param withoutFailures of a cluster on which no node fails and no loss spikes
 */
public record Sensitivity(int runs, List<Swing> swings, Effect withoutFailures) {
    private static final double LEAST_USD = 0.5;
    private static final double LEAST_HOURS = 1 / 120.0;

    /** Where an assumption's two ends come from. */
    public enum Basis {
        /** The P10 and P90 of its own range. */
        RANGE,
        /** It has no range, so the ends are supposed and say nothing of how likely they are. */
        WHAT_IF
    }

    public record End(String value, Effect effect) {}

    public record Swing(String key, String label, Origin origin, Basis basis, End low, End high) {
        public double costUsd() {
            return Math.abs(high.effect().costUsd() - low.effect().costUsd());
        }

        public double hours() {
            return Math.abs(high.effect().hours() - low.effect().hours());
        }
    }

    static Sensitivity of(Evaluation plan, Trials trials) {
        List<Swing> swings = trials.each(Levers.of(plan), lever -> swing(lever, trials)).stream()
                .filter(swing -> swing.costUsd() >= LEAST_USD || swing.hours() >= LEAST_HOURS)
                .sorted(Comparator.comparingLong((Swing swing) -> Math.round(swing.costUsd()))
                        .thenComparingDouble(Swing::hours)
                        .reversed())
                .toList();
        return new Sensitivity(trials.runs(), swings, trials.of(withoutFailures(plan.model())));
    }

    /** Those that matter most on either count: inside a prepaid plan, what moves the date may not move the bill. */
    public List<Swing> foremost(int most, Evaluation plan) {
        return swings.stream()
                .sorted(Comparator.comparingDouble((Swing swing) ->
                                Math.max(swing.costUsd() / Math.max(1, plan.cost()), swing.hours() / plan.hours()))
                        .reversed())
                .limit(most)
                .toList();
    }

    private static Swing swing(Lever lever, Trials trials) {
        return new Swing(
                lever.key(),
                lever.label(),
                lever.origin(),
                lever.ends().basis(),
                new End(lever.low(), trials.of(lever.model().apply(lever.ends().low()))),
                new End(lever.high(), trials.of(lever.model().apply(lever.ends().high()))));
    }

    private static RunModel withoutFailures(RunModel model) {
        Uncertain none = Uncertain.exactly(0);
        FailurePolicy given = model.policy();
        return new RunModel(
                model.stages(),
                model.timeline(),
                model.spares(),
                model.importSeconds(),
                model.assumptions().with(Assumption.RATE, none).with(Assumption.ROLLBACK_EVERY, none),
                new FailurePolicy(
                        given.recovery(),
                        given.weibullShape(),
                        Optional.empty(),
                        given.workingHours(),
                        given.clusterPerJob(),
                        given.attempts(),
                        given.spot()),
                model.tariff(),
                model.deadlineSeconds(),
                model.budgetUsd(),
                model.onDemandChance());
    }
}
