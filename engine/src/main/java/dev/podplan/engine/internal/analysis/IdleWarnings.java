package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.programme.Programme;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.units.Format;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Points out nodes that are paid for while smaller jobs run, and names the key that would spare them. */
final class IdleWarnings {
    /** The share of the bill from which waste is pointed out. */
    private static final double WORTH_A_WARNING = 0.02;

    /** The share of idle node-hours from which jobs that run one at a time should be looked at. */
    private static final double LARGELY_IDLE = 1 / 3.0;

    private final Evaluation plan;
    private final RunConfig config;

    /** The share of the working nodes' time, while the jobs go on, in which they have no job. */
    private final double idleShare;

    private IdleWarnings(Evaluation plan) {
        this.plan = plan;
        this.config = plan.config();
        double[] hours = Breakdown.jobHours(plan);
        double idleHours = config.order().isPresent()
                ? plan.outcome().hours(HourLine.IDLE)
                : IntStream.range(0, hours.length)
                        .mapToDouble(i ->
                                hours[i] * (1 - (double) config.jobs().get(i).nodes() / config.nodes()))
                        .sum();
        this.idleShare =
                idleHours / Math.max(1e-9, plan.hours() - plan.outcome().hours(HourLine.WAITING));
    }

    static List<Warning> of(Evaluation plan) {
        if (plan.model().policy().clusterPerJob()
                && plan.purchase().reservations().isEmpty()) {
            return List.of();
        }
        IdleWarnings idle = new IdleWarnings(plan);
        return Stream.concat(idle.oneAtATime().stream(), idle.heldOnDemand().stream())
                .toList();
    }

    private Optional<Warning> oneAtATime() {
        boolean serial = config.order()
                .map(order -> order.queue().precedence().peers().stream().allMatch(BitSet::isEmpty))
                .orElse(true);
        if (!serial || config.jobs().size() < 2 || idleShare < LARGELY_IDLE) {
            return Optional.empty();
        }
        return Optional.of(new Warning(
                        "jobs-in-series",
                        "The jobs run one after another, which leaves " + Format.percent(idleShare) + " of the "
                                + config.nodes()
                                + " nodes' time idle. If some need not wait, say with after what each does wait for (after: [] for nothing), and they will run side by side.")
                .atStake(idleShare * plan.cost()));
    }

    /** Reserved nodes are paid for either way, so only the on-demand part of the bill can be spared. */
    private Optional<Warning> heldOnDemand() {
        double idleUsd = idleShare * plan.outcome().cost(CostLine.ON_DEMAND);
        if (idleUsd <= WORTH_A_WARNING * plan.cost()
                || plan.model().policy().clusterPerJob()
                || config.site().programme().filter(Programme::releasesIdle).isPresent()) {
            return Optional.empty();
        }
        String cause = config.order().isPresent()
                ? "The jobs do not always fill the " + config.nodes()
                : config.jobs().stream()
                        .min(Comparator.comparingInt(JobPlan::nodes))
                        .map(job -> "Job " + job.job().name() + " uses " + job.nodes() + " of the " + config.nodes())
                        .orElseThrow();
        return Optional.of(new Warning(
                        "nodes-idle",
                        cause + " nodes, and the rest stay billed: about " + Format.about(idleUsd)
                                + " of on-demand time in all. With cluster.release_idle: true they are given back, and asked for again when a job needs them.")
                .atStake(idleUsd));
    }
}
