package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * All that the simulator needs to play a plan.
 *
 * @param queue the order and terms of a programme's stages; empty where they run one after another
 * @param importSeconds added to the first setup, while the dataset is copied in
 * @param deadlineSeconds from the start; infinite without a deadline, as {@code budget} is without a budget
 * @param onDemandChance that on-demand nodes are to be had; 0 where the scenario rules them out. Every run is played and
 *     billed as if they were, so that it has a cost to completion, and only the chances take this into account
 * @param tailAllowed whether the account may hold the on-demand nodes that follow the last reservation
 */
public record RunModel(
        List<Stage> stages,
        Optional<JobQueue> queue,
        List<Window> timeline,
        int spares,
        double importSeconds,
        Assumptions assumptions,
        FailurePolicy policy,
        Tariff tariff,
        double deadlineSeconds,
        Money budget,
        double onDemandChance,
        boolean tailAllowed) {

    /** The name of one stage by itself, which in a programme is that of its copy. */
    public String copyName(int place) {
        return queue.isPresent()
                ? queue.get().copy(place).name()
                : stages.get(place).name();
    }

    /** What the budget is held against. The exchange rate matters only to a budget in the payer's currency. */
    public Spread againstBudget(Outcome outcome) {
        return budget.isLocal() ? outcome.payable() : outcome.costUsd();
    }

    /** How often a run gets the nodes that it needs: one that asks for on-demand nodes, only as often as they are to be had. */
    double served(boolean askedForOnDemand, boolean withinReservation) {
        return !askedForOnDemand ? 1 : tailAllowed || withinReservation ? onDemandChance : 0;
    }

    public RunModel withAssumptions(Assumptions other) {
        return with(stages, other, policy, tariff);
    }

    public RunModel withPolicy(FailurePolicy other) {
        return with(stages, assumptions, other, tariff);
    }

    public RunModel withTariff(Tariff other) {
        return with(stages, assumptions, policy, other);
    }

    public RunModel withStages(List<Stage> other) {
        return with(other, assumptions, policy, tariff);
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

    private RunModel with(List<Stage> jobs, Assumptions assumed, FailurePolicy failures, Tariff rates) {
        return new RunModel(
                jobs,
                queue,
                timeline,
                spares,
                importSeconds,
                assumed,
                failures,
                rates,
                deadlineSeconds,
                budget,
                onDemandChance,
                tailAllowed);
    }
}
