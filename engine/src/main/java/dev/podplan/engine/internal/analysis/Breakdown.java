package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.result.Approval;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.ClosedForm;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.units.Seconds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the mean cost of a plan's nodes buys. The simulator bills the cluster as a whole, so this shares the bill out by
 * hours; the parts add up to the lines for nodes.
 */
record Breakdown(Approval.NodeUses uses, List<Approval.JobShare> jobs) {

    static Breakdown of(Evaluation plan, List<HeldPeriod> timeline) {
        Outcome outcome = plan.outcome();
        RunConfig config = plan.config();
        double fee = outcome.cost(CostLine.RESERVATION);
        double unused = fee * unusedShare(plan, timeline);
        double used = outcome.cost(CostLine.ON_DEMAND) + outcome.cost(CostLine.SPOT) + fee - unused;
        double onDemandAtEnd = plan.purchase().reservations().isEmpty() ? 1 : 1 - outcome.withinReservation();
        double idle = onDemandAtEnd * config.assumptions().mean(Assumption.IDLE_AFTER) / Seconds.HOUR;
        double[] hours = jobHours(plan);
        double jobless = Math.max(
                        0,
                        plan.hours()
                                - outcome.hours(HourLine.WAITING)
                                - Arrays.stream(hours).sum())
                + idle;
        // Only a platform that gives each job its own nodes bills a small job for fewer.
        ToIntFunction<JobPlan> billed = job -> plan.model().policy().clusterPerJob() ? job.nodes() : config.heldNodes();
        double nodeHours = jobless * config.heldNodes()
                + IntStream.range(0, hours.length)
                        .mapToDouble(
                                i -> hours[i] * billed.applyAsInt(config.jobs().get(i)))
                        .sum();
        double perNodeHour = nodeHours > 0 ? used / nodeHours : 0;
        // A field factor under 1 only shortens the training.
        double fieldHours = outcome.hours(HourLine.FIELD_FACTOR);
        double trainingShare = (outcome.hours(HourLine.TRAINING) + Math.min(0, fieldHours))
                / Math.max(1e-12, hoursOfTrainingJobs(outcome));
        double fieldShare = Math.max(0, fieldHours) / Math.max(1e-12, hoursOfTrainingJobs(outcome));
        List<Approval.JobShare> jobs = new ArrayList<>();
        double training = 0;
        double notTraining = 0;
        double fieldFactor = 0;
        double idleNodeHours = idle * config.heldNodes();
        for (int i = 0; i < hours.length; i++) {
            JobPlan job = config.jobs().get(i);
            jobs.add(
                    new Approval.JobShare(job.job().name(), hours[i], perNodeHour * hours[i] * billed.applyAsInt(job)));
            if (job instanceof JobPlan.Train) {
                training += perNodeHour * hours[i] * trainingShare * job.nodes();
                fieldFactor += perNodeHour * hours[i] * fieldShare * job.nodes();
                idleNodeHours += hours[i] * Math.max(0, billed.applyAsInt(job) - config.spares() - job.nodes());
            } else {
                notTraining += jobs.get(i).costUsd();
            }
        }
        double overhead = Math.max(0, used - training - notTraining);
        double idleUsd = Math.min(overhead, perNodeHour * idleNodeHours);
        return new Breakdown(
                new Approval.NodeUses(
                        training, notTraining, overhead, unused, idleUsd, Math.min(overhead - idleUsd, fieldFactor)),
                List.copyOf(jobs));
    }

    /** A programme knows what each job holds. A job's hours are its node-hours over the cluster's nodes. */
    static Breakdown ofProgramme(Evaluation plan, NodeHours nodeHours) {
        Outcome outcome = plan.outcome();
        Map<String, Double> byJob = new LinkedHashMap<>();
        double ofTraining = 0;
        for (int place = 0; place < plan.config().copies().size(); place++) {
            JobPlan copy = plan.config().copies().get(place);
            double held = outcome.jobs().each().get(place).nodeHours();
            byJob.merge(copy.job().name(), held, Double::sum);
            ofTraining += copy instanceof JobPlan.Train ? nodeHours.usd(held) : 0;
        }
        double fieldHours = outcome.hours(HourLine.FIELD_FACTOR);
        double perHour = ofTraining / Math.max(1e-12, hoursOfTrainingJobs(outcome));
        double training = perHour * (outcome.hours(HourLine.TRAINING) + Math.min(0, fieldHours));
        double unused = outcome.cost(CostLine.RESERVATION) * (1 - nodeHours.utilisation());
        double idle = Math.max(0, nodeHours.usd(nodeHours.idle()) - unused);
        return new Breakdown(
                new Approval.NodeUses(
                        training,
                        Math.max(0, nodeHours.usd(nodeHours.held()) - ofTraining),
                        ofTraining - training + idle,
                        unused,
                        idle,
                        perHour * Math.max(0, fieldHours)),
                byJob.entrySet().stream()
                        .map(job -> new Approval.JobShare(
                                job.getKey(), job.getValue() / plan.config().nodes(), nodeHours.usd(job.getValue())))
                        .toList());
    }

    /**
     * The share of the bought node-hours that come after a run is done, or that the jobs and their spares have no use for.
     * Owned nodes are used first, since they cost nothing more.
     */
    private static double unusedShare(Evaluation plan, List<HeldPeriod> timeline) {
        double bought = 0;
        double used = 0;
        for (HeldPeriod period : timeline) {
            if (period.boughtNodes() > 0) {
                double from = Seconds.between(timeline.get(0).from(), period.from()) / Seconds.HOUR;
                double hours = Seconds.between(period.from(), period.until().orElseThrow()) / Seconds.HOUR;
                double running = Arrays.stream(plan.outcome().hours().samples())
                        .map(taken -> Math.max(0, Math.min(hours, taken - from)))
                        .average()
                        .orElse(0);
                int wanted = period.nodesInUse() == 0
                        ? 0
                        : period.nodesInUse() + plan.config().spares();
                bought += hours * period.boughtNodes();
                used += running * Math.max(0, Math.min(period.boughtNodes(), wanted - period.ownedNodes()));
            }
        }
        return bought == 0 ? 1 : 1 - used / bought;
    }

    private static double hoursOfTrainingJobs(Outcome outcome) {
        return Stream.of(
                        HourLine.STARTING,
                        HourLine.TRAINING,
                        HourLine.FIELD_FACTOR,
                        HourLine.SAVING,
                        HourLine.LOST_WORK,
                        HourLine.RECOVERY)
                .mapToDouble(outcome::hours)
                .sum();
    }

    /**
     * The mean hours of each copy. In a chain, training jobs share their hours by the work that each has left, and the other
     * jobs theirs by their length.
     */
    static double[] jobHours(Evaluation plan) {
        Outcome outcome = plan.outcome();
        if (plan.config().order().isPresent()) {
            return IntStream.range(0, plan.config().copies().size())
                    .mapToDouble(place -> outcome.jobs().each().get(place).nodeHours()
                            / plan.config().copies().get(place).nodes())
                    .toArray();
        }
        List<Stage> stages = plan.model().stages();
        ToDoubleFunction<Stage> work = stage -> stage instanceof Stage.Train train
                ? (double) (train.steps() - train.stepsDone())
                        * ClosedForm.mean(train.paces().get(0).stepSeconds().times(train.fieldFactor()))
                : ClosedForm.mean(((Stage.Timed) stage).seconds())
                        + ClosedForm.mean(((Stage.Timed) stage).shareOfTraining())
                                * (outcome.hours(HourLine.TRAINING) + outcome.hours(HourLine.FIELD_FACTOR))
                                * Seconds.HOUR;
        Map<Boolean, Double> all = stages.stream()
                .collect(Collectors.partitioningBy(Stage.Train.class::isInstance, Collectors.summingDouble(work)));
        return stages.stream()
                .mapToDouble(stage -> {
                    boolean trains = stage instanceof Stage.Train;
                    double total = all.getOrDefault(trains, 0.0);
                    double hours = trains ? hoursOfTrainingJobs(outcome) : outcome.hours(HourLine.NOT_TRAINING);
                    return total > 0 ? hours * work.applyAsDouble(stage) / total : 0;
                })
                .toArray();
    }
}
