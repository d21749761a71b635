package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import java.util.List;

/** A finished run with its layout, saves, storage and spares chosen, ready to be forecast with any field factor. */
public record PlannedRun(FinishedRun run, Evaluation plan) {
    /** In a Latin hypercube, these put a percentile within about half a percent. */
    private static final int RUNS = 500;

    /** The hours within which so many runs in a hundred end. */
    public record Hours(double p10, double p50, double p90) {}

    /**
     * Plans it with these constants of the throughput model. Where it is refused with a split of the model as the way
     * out, that is taken, as the buyer would. Throws {@link InfeasibleException} where nothing can run.
     */
    public static PlannedRun of(FinishedRun run, Constants constants) {
        Site site = run.scenario().sites().get(0);
        Job.Train job = site.trainingJobs().get(0);
        int nodes = site.cluster().nodes().fixed().orElseThrow();
        Training.Recipe recipe = job.training().recipe().orElseThrow().withConstants(constants);
        Training training = job.training().withRecipe(recipe);
        if (SpeedModel.at(training, site.instance(), nodes) instanceof Speed.Excluded) {
            training = training.withRecipe(SpeedModel.wayOut(training, site.instance(), nodes)
                    .map(split -> recipe.withSplit(split.tp(), split.pp()))
                    .orElse(recipe));
        }
        // The plan is made for the benchmark, so that a fit does not depend on the factor that it replaces.
        Job steady = job.withTraining(training).withFieldFactor(Uncertain.exactly(1));
        Scenario scenario = run.scenario()
                .withRuns(1)
                .withSites(List.of(site.with(List.of(steady), site.cluster(), site.storage(), site.purchaseOptions())));
        Planner planner = new Planner(Workers.single());
        return new PlannedRun(run, planner.evaluate(scenario, planner.likeliest(scenario)));
    }

    public int gpus() {
        return plan.config().nodes() * plan.config().site().instance().gpus();
    }

    public Workload workload() {
        return job().job().training().recipe().orElseThrow().workload();
    }

    /** Of the steps alone, at the benchmark's speed. */
    public Uncertain steadyHours() {
        return job().speed().stepSeconds().times(job().steps() / Seconds.HOUR);
    }

    /** The hours that the run's published figure covers: the steps alone, or all that the simulator plays. */
    public Hours forecast(Uncertain fieldFactor) {
        if (run.measures() == FinishedRun.Measures.TRAINING_ONLY) {
            Uncertain training = steadyHours().times(fieldFactor);
            return new Hours(training.p10(), training.median(), training.p90());
        }
        RunModel model = plan.model().withTraining(train -> train.withFieldFactor(fieldFactor));
        // Each run has draws of its own, so that their sampling errors cancel in a fit.
        Draws draws = Draws.stratified(run.id().hashCode(), RUNS);
        Spread hours = Simulator.run(model, draws, Workers.single()).hours();
        return new Hours(hours.p10(), hours.p50(), hours.p90());
    }

    private JobPlan.Train job() {
        return plan.config().trainingJobs().get(0);
    }
}
