package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.billing.Usage;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.JobTime;
import dev.podplan.engine.internal.plan.NodeFit;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.plan.RunModels;
import dev.podplan.engine.internal.plan.Tariffs;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.simulation.Pace;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What the jobs take and cost on one cluster, and on each smaller number of its nodes. They are compared by identity. */
final class RunTimes {
    /**
     * The jobs on one number of working nodes.
     *
     * @param starts by job: a restart and a load
     * @param stops by job: what is lost by stopping for a cut-off, which is a save and half a step
     * @param seconds by quantile and job; infinite for a job that has to wait for more nodes
     */
    record Row(NodeFit fit, double[] starts, double[] stops, double[][] seconds) {}

    private final ClusterOption cluster;
    private final RunConfig config;
    private final RunModels models;
    private final Quantiles quantiles;
    private final Map<Integer, Row> rows = new HashMap<>();
    private final Optional<ProgrammeTimes> programme;
    private final boolean running;
    private final double deadline;

    /** What an allowance is a share of. */
    private final double trainingSeconds;

    private final double setup;
    private final double importSeconds;
    private final double[] waits;
    private final double fixedUsd;
    private final double standingUsd;
    private final double onDemandUsd;

    RunTimes(Scenario scenario, ClusterOption cluster, RunModels models, Quantiles quantiles) {
        this.cluster = cluster;
        this.config = cluster.config();
        this.models = models;
        this.quantiles = quantiles;
        this.running = scenario.running();
        this.deadline = scenario.deadlineSeconds();
        Assumptions assumed = config.assumptions();
        this.setup = assumed.mean(Assumption.SETUP) + assumed.mean(Assumption.HEALTH_CHECK);
        this.importSeconds = RunModels.importSeconds(config);
        this.waits = new double[quantiles.size()];
        Arrays.setAll(waits, quantile -> quantiles.wait(assumed.get(Assumption.ON_DEMAND_WAIT), quantile));
        this.trainingSeconds = config.jobs().stream()
                        .noneMatch(job -> job instanceof JobPlan.Timed timed
                                && timed.job().shareOfTraining().p90() > 0)
                ? 0
                : config.copies().stream()
                        .mapToDouble(job -> job instanceof JobPlan.Train train
                                ? cluster.meanSeconds().applyAsDouble(train, models.pace(config, train, config.nodes()))
                                : 0)
                        .sum();
        this.programme =
                config.order().map(order -> new ProgrammeTimes(config, job -> time(job, config.nodes()), quantiles));
        Tariff.Meter meter =
                Tariffs.of(scenario, new Plan(config, Purchase.NOTHING)).meter();
        double[] lines = new double[CostLine.values().length];
        this.fixedUsd = meter.bill(new Usage(0, 0, 0, 0), lines);
        this.standingUsd = meter.bill(new Usage(0, 0, 0, 1), lines) - fixedUsd;
        this.onDemandUsd = quantiles.paidShare() * (meter.bill(new Usage(1, 0, 0, 0), lines) - fixedUsd);
    }

    RunConfig config() {
        return config;
    }

    /** Empty for jobs that run one after another, whose times are in the {@link Row}s. */
    Optional<ProgrammeTimes> programme() {
        return programme;
    }

    Quantiles quantiles() {
        return quantiles;
    }

    int held() {
        return config.heldNodes();
    }

    /** Whether the run is under way. This and the deadline are kept here, since every run asks for them. */
    boolean running() {
        return running;
    }

    double deadline() {
        return deadline;
    }

    double setup() {
        return setup;
    }

    double importSeconds() {
        return importSeconds;
    }

    double onDemandWait(int quantile) {
        return waits[quantile];
    }

    /** The bill without its reservations: for so many on-demand node-seconds, and storage and the controller for so long. */
    double usd(double onDemandNodeSeconds, double clusterSeconds) {
        return fixedUsd + onDemandUsd * onDemandNodeSeconds + standingUsd * clusterSeconds;
    }

    /** For one node and second. */
    double onDemandUsd() {
        return onDemandUsd;
    }

    /** For all the jobs on the whole cluster, once it is set up. */
    double seconds(int quantile) {
        Row row = on(held());
        double seconds = programme.isPresent() ? programme.orElseThrow().seconds(quantile) : 0;
        for (int job = 0; job < row.starts().length; job++) {
            seconds += row.starts()[job] + row.seconds()[quantile][job];
        }
        return seconds;
    }

    double typicalSeconds() {
        return seconds(quantiles.median());
    }

    double typicalUsdOnDemand() {
        return usd(held() * typicalSeconds(), typicalSeconds());
    }

    /** The jobs where so many nodes are held, spares included. */
    Row on(int held) {
        int available = Math.max(0, Math.min(config.nodes(), held - config.spares()));
        Row known = rows.get(available);
        if (known == null) {
            known = row(models.fit(config, available));
            rows.put(available, known);
        }
        return known;
    }

    /** Of so many nodes, those that a job would use, and the spares; 0 where none can run. */
    int useful(int held) {
        int working = on(held).fit().working();
        return working == 0 ? 0 : working + config.spares();
    }

    private Row row(NodeFit fit) {
        int jobs = programme.isPresent() ? 0 : config.jobs().size();
        Row row = new Row(fit, new double[jobs], new double[jobs], new double[quantiles.size()][jobs]);
        for (int job = 0; job < jobs; job++) {
            JobTime time = time(config.jobs().get(job), fit.working());
            row.starts()[job] = time.start();
            row.stops()[job] = time.stop();
            for (int quantile = 0; quantile < quantiles.size(); quantile++) {
                row.seconds()[quantile][job] = time.work()
                                .applyAsDouble(quantiles.scores()[quantile])
                        * quantiles.factors()[quantile];
            }
        }
        return row;
    }

    private JobTime time(JobPlan job, int working) {
        JobTime never = new JobTime(0, 0, score -> Double.POSITIVE_INFINITY);
        if (job instanceof JobPlan.Train train) {
            Pace pace = models.pace(config, train, working);
            return pace.nodes() > working
                    ? never
                    : JobTime.of(
                            train.job(),
                            pace.stepSeconds(),
                            pace.saves(),
                            config.assumptions(),
                            cluster.meanSeconds().applyAsDouble(train, pace));
        }
        return job.nodes() > working ? never : JobTime.of(((JobPlan.Timed) job).job(), trainingSeconds);
    }
}
