package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.workload.BatchRule;
import dev.podplan.engine.internal.workload.Training;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The sizes that a plan could have if its fixed batches moved a little.
 *
 * <p>A batch of 2,048 runs well on 1,024 nodes and on 2,048. If 1,024 just miss the deadline, the plan takes twice as
 * many, which work less efficiently. A batch of 2,176 runs on 1,088.
 */
final class NearbyBatches {
    /** A batch that runs on a size mostly runs on half and twice as many nodes, so the sizes that it skips lie between. */
    private static final int SPAN = 2;

    /** How many sizes {@link #maySave} looks at. One alone might have only slow layouts. */
    private static final int PROBES = 3;

    private static final int MOST_TRIES = 3;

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
     * Whether a smaller cluster that is still on time would spend this share fewer node-hours on its steps. It simulates
     * nothing, so that every plan can afford to ask. If 2,048 nodes take 60 of the 120 days that there are, the
     * smallest that could be on time is 1,024, and the first sizes from there are looked at.
     */
    boolean maySave(double share) {
        if (!anyMovable()) {
            return false;
        }
        int nodes = best.config().nodes();
        double wait = best.purchase().reservations().stream()
                .mapToDouble(first -> Math.max(0, Seconds.between(scenario.start(), first.start())))
                .min()
                .orElse(0);
        double run = best.outcome().hours().at(scenario.limits().confidence()) * Seconds.HOUR - wait;
        double slack = (scenario.deadlineSeconds() - wait) / run;
        double seconds = best.config().trainingJobs().stream()
                .mapToDouble(
                        job -> (double) job.steps() * job.speed().stepSeconds().median())
                .sum();
        // A smaller cluster is more efficient, so it needs fewer nodes than its share of the time suggests.
        int least = (int) Math.ceil(nodes / Math.max(1, slack) * (1 - share));
        return IntStream.range(Math.max(1, least), nodes)
                .filter(size -> Speeds.isRound(size)
                        && moving.cluster().nodes().allows(size, Comparator.naturalOrder())
                        && paidFor(size) == size)
                .limit(PROBES)
                .anyMatch(size -> size * stepsSeconds(size) <= (1 - share) * nodes * seconds);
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

    /** The nodes that are billed for a cluster of this size, if it is bought as the plan is: 12 take a plan of 16. */
    private int paidFor(int nodes) {
        return best.purchase().toBuy().stream()
                .findFirst()
                .map(Reservation::kind)
                .map(kind -> given.platform().rules(kind).covering(nodes).stream()
                        .mapToInt(Integer::intValue)
                        .sum())
                .orElse(nodes);
    }

    /** The median time of all the steps on this size; infinite where a job cannot run on it. */
    private double stepsSeconds(int nodes) {
        return moving.on(nodes).trainingJobs().stream()
                .mapToDouble(job -> SpeedModel.at(
                                        job.training(),
                                        given.instance(),
                                        job.nodes().orElse(nodes))
                                instanceof Speed.Runs runs
                        ? (double) job.training().steps() * runs.stepSeconds().median()
                        : Double.POSITIVE_INFINITY)
                .sum();
    }
}
