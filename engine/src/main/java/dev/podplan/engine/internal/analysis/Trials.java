package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Effect;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Seconds;
import java.util.List;
import java.util.function.Function;

/** Plays variants of one plan on the same draws, with no more runs than a report can wait for. */
final class Trials {
    private static final int MOST_RUNS = 2000;
    private static final int FEWEST_RUNS = 40;

    /** The interruptions, jobs and windows that one variant may play, over all its runs. */
    private static final double EVENTS = 150_000;

    private final Draws draws;
    private final Workers workers;
    private final Outcome base;

    Trials(SearchResult result, Workers workers) {
        RunModel model = result.best().model();
        this.workers = workers;
        this.draws = Draws.stratified(result.scenario().seed(), affordable(result.best(), MOST_RUNS));
        this.base = Simulator.run(model, draws, workers);
    }

    /** The runs that one variant of the plan gets: fewer as each is more work. */
    static int affordable(Evaluation plan, int most) {
        double seconds = plan.hours() * Seconds.HOUR;
        long windows = plan.model().timeline().stream()
                .filter(window -> window.opens() <= seconds)
                .count();
        double events = plan.outcome().interruptions()
                + (double) windows
                + plan.model().stages().size();
        return (int) Math.min(most, Math.max(FEWEST_RUNS, EVENTS / events));
    }

    int runs() {
        return draws.runs();
    }

    Effect of(RunModel variant) {
        Outcome outcome = Simulator.run(variant, draws, workers.serial());
        return new Effect(
                outcome.costUsd().mean() - base.costUsd().mean(),
                outcome.hours().mean() - base.hours().mean(),
                outcome.onTime());
    }

    /** What the mean bill would cost the payer more at this exchange rate, in dollars of the median rate. */
    double payableAt(RunModel model, double perDollar) {
        Accounting accounting = model.tariff().accounting();
        Tariff tariff = new Tariff(
                model.tariff().hourly(),
                model.tariff().fixed(),
                accounting.withRateHeldAt(perDollar),
                model.tariff().due());
        return Simulator.run(model.withTariff(tariff), draws, workers).payable().mean()
                - base.costUsd().mean();
    }

    <T, R> List<R> each(List<T> items, Function<T, R> trial) {
        return workers.map(items, trial);
    }
}
