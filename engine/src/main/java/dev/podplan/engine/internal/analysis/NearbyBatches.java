package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.workload.BatchRule;
import dev.podplan.engine.internal.workload.Training;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The sizes that a plan could have if its fixed batches moved a little.
 *
 * <p>A batch of 2,048 runs well on 1,024 nodes and on 2,048. If 1,024 just miss the deadline, the plan takes twice as
 * many, which work less efficiently. A batch of 2,176 runs on 1,088.
 */
final class NearbyBatches {
    /** A batch that runs on a size mostly runs on half and twice as many nodes, so the sizes that it skips lie between. */
    private static final int SPAN = 2;

    /** The share of the node-hours from which a plan points at another batch unasked. Less may be the model's error. */
    private static final double LARGE_SHARE = 0.05;

    /** A smaller cluster is more efficient, so a hint starts this far below the nodes that the time left suggests. */
    private static final double MOST_GAIN = 0.2;

    /** How many sizes a hint looks at, since some have only slow layouts. Each takes one search for a layout. */
    private static final int PROBES = 8;

    /** How many sizes may prove late before the advice is given up. */
    private static final int MOST_TRIES = 3;

    private record Probe(int nodes, double timesAsLong) {
        /** The share of the node-hours of a plan on so many nodes. */
        double saves(int planned) {
            return 1 - timesAsLong * nodes / planned;
        }
    }

    private final Scenario scenario;
    private final Evaluation best;
    private final Site given;
    private final Site moving;

    NearbyBatches(Scenario scenario, Evaluation best) {
        this.scenario = scenario;
        this.best = best;
        this.given = best.plan().site();
        List<Job> jobs = given.jobs().stream()
                .map(job -> job instanceof Job.Train train && isMovable(train) ? freed(train) : job)
                .toList();
        this.moving = sized(given.with(jobs, given.cluster(), given.storage(), given.purchaseOptions()), sizes());
    }

    /**
     * The best plan that moves a batch and meets the limits. A rough search picks the size, which is then planned alone
     * and on all the scenario's runs, as it would be after {@code --set}. The cheapest size is often one that is only
     * just on time, so if it proves late, the larger ones are searched again.
     */
    Optional<Evaluation> best(Planner planner, Question question) {
        try {
            return search(planner, question);
        } catch (InfeasibleException e) {
            // A change that cannot run is no advice.
            return Optional.empty();
        }
    }

    private Optional<Evaluation> search(Planner planner, Question question) {
        Choice<Integer> sizes = moving.cluster().nodes();
        for (int tries = 0; tries < MOST_TRIES && anyMovable(); tries++) {
            RunConfig found = planner.roughly(on(sizes)).config();
            if (moved(found).isEmpty()) {
                break;
            }
            Evaluation plan = planner.best(on(Choice.of(found.nodes())), question);
            if (plan.meetsLimits()) {
                return Optional.of(plan);
            }
            sizes = above(found.nodes(), sizes);
            if (sizes.within(List.of(), Comparator.naturalOrder()).isEmpty()) {
                break;
            }
        }
        return Optional.empty();
    }

    /**
     * Points at a smaller cluster that looks to be on time with far fewer node-hours. It simulates nothing, so that every
     * plan can afford it. If 2,048 nodes take 60 of the 120 days that there are, the smallest that could be on time has
     * about 1,024, and the first sizes from there are looked at. Half the nodes fail half as often, so if failures add
     * 20% to the plan's training time, they add 10% there.
     */
    Optional<Warning> hint() {
        if (!anyMovable() || !best.meetsLimits()) {
            return Optional.empty();
        }
        int nodes = best.config().nodes();
        double wait = best.purchase().reservations().stream()
                .mapToDouble(first -> Math.max(0, Seconds.between(scenario.start(), first.start())))
                .min()
                .orElse(0);
        double run = best.outcome().hours().at(scenario.limits().confidence()) * Seconds.HOUR - wait;
        double slack = Math.max(1, (scenario.deadlineSeconds() - wait) / run);
        int least = (int) Math.ceil(nodes / slack * (1 - MOST_GAIN));
        return IntStream.range(Math.max(nodes / SPAN + 1, least), nodes)
                .filter(size ->
                        Speeds.isRound(size) && moving.cluster().nodes().allows(size, Comparator.naturalOrder()))
                .limit(PROBES)
                .mapToObj(size -> new Probe(size, timesAsLong(size)))
                .filter(probe -> probe.timesAsLong() <= slack && probe.saves(nodes) >= LARGE_SHARE)
                .max(Comparator.comparingDouble(probe -> probe.saves(nodes)))
                .map(probe -> new Warning(
                                "nearby-batch",
                                "The batch rules out smaller clusters. With one within "
                                        + Format.percent(BatchRule.REACH)
                                        + " of it, " + Format.count(probe.nodes(), "node")
                                        + " may meet the limits in about "
                                        + Format.percent(Math.round(100 * probe.saves(nodes)) / 100.0)
                                        + " fewer node-hours. --advice finds the batch and the saving.")
                        .atStake(probe.saves(nodes) * best.cost()));
    }

    /** {@code Train with a batch of 2,176 instead of 2,048, on 1,088 nodes}, and what that means. */
    String describe(RunConfig changed) {
        List<JobPlan.Train> moved = moved(changed);
        String batches = moved.stream()
                .map(job -> Format.count(job.job().training().globalBatch()) + " instead of "
                        + Format.count(stated(job).globalBatch()))
                .distinct()
                .collect(Collectors.joining(" and "));
        return "Train with a batch of " + batches + ", on " + Format.count(changed.nodes(), "node")
                + ". The batch is a training decision: the tokens stay the same, but the steps change";
    }

    /** The pairs for {@code --set}. An amount that is given in steps changes with the batch, to stay the same tokens. */
    List<String> settings(RunConfig changed) {
        List<String> settings = new ArrayList<>();
        for (JobPlan.Train job : moved(changed)) {
            String key = "jobs." + job.job().name() + ".";
            settings.add(key + "global_batch=" + job.job().training().globalBatch());
            if (stated(job).corpus().isEmpty()) {
                settings.add(key + "steps=" + job.steps());
            }
        }
        settings.add("cluster.nodes=" + changed.nodes());
        return settings;
    }

    private boolean anyMovable() {
        return given.trainingJobs().stream().anyMatch(this::isMovable);
    }

    /** A job under way keeps its batch, and so does one whose nodes or purchase are settled. */
    private boolean isMovable(Job.Train job) {
        Training training = job.training();
        boolean underWay =
                scenario.progress().isPresent() && given.jobs().get(0).name().equals(job.name());
        return training.recipe().isPresent()
                && training.batchRule().isEmpty()
                && job.nodes().isEmpty()
                && !underWay
                && given.programme().isEmpty()
                && !(given.purchaseOptions().supply() instanceof Supply.Fixed);
    }

    private static Job.Train freed(Job.Train job) {
        Training training = job.training();
        return job.withTraining(training.following(new BatchRule.Nearby(
                training.globalBatch(), training.recipe().orElseThrow().layouts())));
    }

    private Choice<Integer> sizes() {
        Choice<Integer> allowed = given.cluster().nodes();
        if (allowed instanceof Choice.OneOf<Integer>) {
            return allowed;
        }
        int nodes = best.config().nodes();
        Choice.Between<Integer> bounds = allowed instanceof Choice.Between<Integer> range
                ? range
                : new Choice.Between<>(1, Math.max(nodes, Speeds.OPEN_MOST));
        return new Choice.Between<>(Math.max(bounds.low(), nodes / SPAN), Math.min(bounds.high(), nodes * SPAN));
    }

    private static Choice<Integer> above(int nodes, Choice<Integer> sizes) {
        if (sizes instanceof Choice.Between<Integer> range) {
            int next = IntStream.iterate(nodes + 1, size -> size + 1)
                    .filter(Speeds::isRound)
                    .findFirst()
                    .orElseThrow();
            return new Choice.Between<>(next, range.high());
        }
        return new Choice.OneOf<>(sizes.within(List.of(), Comparator.naturalOrder()).stream()
                .filter(size -> size > nodes)
                .toList());
    }

    private Scenario on(Choice<Integer> sizes) {
        return scenario.withSites(List.of(sized(moving, sizes)));
    }

    private static double sum(Map<HourLine, Double> hours, HourLine... lines) {
        return Stream.of(lines)
                .mapToDouble(line -> hours.getOrDefault(line, 0.0))
                .sum();
    }

    private static Site sized(Site site, Choice<Integer> nodes) {
        return site.with(
                site.jobs(),
                site.cluster().withNodes(nodes, site.cluster().spares()),
                site.storage(),
                site.purchaseOptions());
    }

    private List<JobPlan.Train> moved(RunConfig changed) {
        return changed.trainingJobs().stream()
                .filter(job -> job.job().training().batchRule().orElse(null) instanceof BatchRule.Nearby nearby
                        && nearby.sequences() != job.job().training().globalBatch())
                .toList();
    }

    private Training stated(JobPlan.Train job) {
        return given.trainingJobs().stream()
                .filter(own -> own.name().equals(job.job().name()))
                .findFirst()
                .orElseThrow()
                .training();
    }

    /** The training time on this size over the plan's; infinite where a job cannot run on it, or no batch would move. */
    private double timesAsLong(int nodes) {
        List<Job.Train> jobs = moving.on(nodes).trainingJobs();
        if (jobs.equals(moving.trainingJobs())) {
            return Double.POSITIVE_INFINITY;
        }
        double there = jobs.stream()
                .mapToDouble(job -> SpeedModel.at(
                                        job.training(),
                                        given.instance(),
                                        job.nodes().orElse(nodes))
                                instanceof Speed.Runs runs
                        ? seconds(job, runs)
                        : Double.POSITIVE_INFINITY)
                .sum();
        double here = best.config().trainingJobs().stream()
                .mapToDouble(job -> seconds(job.job(), job.speed()))
                .sum();
        Map<HourLine, Double> hours = best.outcome().hourLines();
        double lost = sum(hours, HourLine.STARTING, HourLine.LOST_WORK, HourLine.RECOVERY)
                / sum(hours, HourLine.TRAINING, HourLine.FIELD_FACTOR);
        return there * (1 + lost * nodes / best.config().nodes()) / (here * (1 + lost));
    }

    /** At the confidence, since the speed of a larger cluster is less sure. */
    private double seconds(Job.Train job, Speed.Runs speed) {
        return (double) job.training().steps()
                * job.inTheField(speed.stepSeconds())
                        .at(Percentiles.normalScore(scenario.limits().confidence()));
    }
}
