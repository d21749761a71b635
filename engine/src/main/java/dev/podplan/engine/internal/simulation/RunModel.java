package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * All that the simulator needs to play a plan.
 *
 * @param importSeconds added to the first setup, while the dataset is copied in
 * @param deadlineSeconds from the start; infinite without a deadline, as {@code budgetUsd} is without a budget
 */
public record RunModel(
        List<Stage> stages,
        List<Window> timeline,
        int spares,
        double importSeconds,
        Assumptions assumptions,
        FailurePolicy policy,
        Tariff tariff,
        double deadlineSeconds,
        double budgetUsd) {

    public RunModel withAssumptions(Assumptions other) {
        return new RunModel(stages, timeline, spares, importSeconds, other, policy, tariff, deadlineSeconds, budgetUsd);
    }

    public RunModel withTariff(Tariff other) {
        return new RunModel(
                stages, timeline, spares, importSeconds, assumptions, policy, other, deadlineSeconds, budgetUsd);
    }

    public RunModel withStages(List<Stage> other) {
        return new RunModel(
                other, timeline, spares, importSeconds, assumptions, policy, tariff, deadlineSeconds, budgetUsd);
    }

    /** The same model with each training job changed. */
    public RunModel withTraining(UnaryOperator<Stage.Train> change) {
        return withStages(stages.stream()
                .map(stage -> stage instanceof Stage.Train train ? change.apply(train) : stage)
                .toList());
    }

    /** The same model with every step time changed. */
    public RunModel withStepSeconds(UnaryOperator<Uncertain> change) {
        return withTraining(train -> train.withPaces(pace -> pace.withStepSeconds(change.apply(pace.stepSeconds()))));
    }
}
