package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Pilot;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds what a pilot of the longest job is worth: the expected value of its information.
 *
 * <p>Before a pilot, the job's time is uncertain by its step time and its field factor together. The pilot reveals part
 * of that, and leaves the drift of a long run, the scaling from the pilot's nodes, and a small field factor. Spreads add
 * in squares, so if the whole is 0.32 and what is left is 0.10, the pilot's finding has a spread of 0.30. For each of
 * several equally likely findings, the purchase is planned again and set against the one that was chosen blind. The mean
 * of those savings is the pilot's worth.
 */
final class PilotValue {
    private static final int FINDINGS = 9;

    /** The pilot is the smallest that reveals this share of what one at full size would, in squared spread. */
    private static final double ENOUGH = 0.9;

    /** After warm-up, this many steps pin the median down to well within the drift of a long run. */
    private static final int STEPS = 30;

    private final Scenario scenario;
    private final Evaluation chosen;
    private final JobPlan.Train job;
    private final Planner planner;
    private final Instance instance;

    /** By a job's name and the pilot's nodes. Every finding asks for the same ones, and each takes a search of layouts. */
    private final Map<List<Object>, Uncertain> left = new HashMap<>();

    private PilotValue(Scenario scenario, Evaluation chosen, JobPlan.Train job, Planner planner) {
        this.scenario = scenario;
        this.chosen = chosen;
        this.job = job;
        this.planner = planner;
        this.instance = chosen.plan().site().instance();
    }

    /** Empty where nothing trains, or the run does not finish. */
    static Optional<Pilot> of(Scenario scenario, Evaluation chosen, Planner planner) {
        return JobLevers.longestFirst(chosen).stream()
                .filter(job -> !chosen.givenUp())
                .min(Comparator.comparing(job -> !isUnmeasured(job)))
                .map(job -> new PilotValue(scenario, chosen, job, planner).pilot());
    }

    private Pilot pilot() {
        int nodes = smallestTellingSize();
        double seconds = Math.max(
                Seconds.HOUR,
                STEPS
                        * stepOn(job.job().training(), nodes)
                                .map(Uncertain::median)
                                .orElse(0.0));
        double hours = Math.ceil(seconds / Seconds.HOUR);
        Assumptions assumed = chosen.config().assumptions();
        double heldHours = hours + (assumed.mean(Assumption.SETUP) + assumed.mean(Assumption.RESTART)) / Seconds.HOUR;
        double cost =
                chosen.plan().site().prices().netNode(PurchaseKind.ON_DEMAND).usd()
                        * nodes
                        * heldHours
                        * (1 + scenario.accounting().taxShare());

        // A pilot that narrows nothing is worth nothing, whatever noise would make of it.
        List<Scenario> findings = revealed(job, nodes) == 0
                ? List.of()
                : Arrays.stream(Percentiles.normalScores(FINDINGS))
                        .mapToObj(z -> after(nodes, z))
                        .toList();
        if (!chosen.meetsLimits()) {
            double met = (double) planner.each(findings, Planner::roughly).stream()
                            .filter(Evaluation::meetsLimits)
                            .count()
                    / FINDINGS;
            return new Pilot(job.job().name(), nodes, hours, cost, 0, Optional.of(met));
        }
        Purchase blind = blind();
        double saves = planner.each(findings, (alone, found) -> saving(alone, found, blind)).stream()
                        .mapToDouble(Double::doubleValue)
                        .sum()
                / FINDINGS;
        return new Pilot(job.job().name(), nodes, hours, cost, Math.max(0, saves), Optional.empty());
    }

    /** The limits are left out, since a buyer who finds the job slow would add nodes, at about the same cost in all. */
    private static double saving(Planner planner, Scenario found, Purchase chosenBlind) {
        Evaluation informed = planner.roughly(found.unlimited());
        Evaluation blind = planner.evaluate(
                found.withRuns(informed.outcome().runs()), informed.plan().with(chosenBlind));
        return blind.cost() - informed.cost();
    }

    /** A purchase of several pieces may be what it is for the deadline's sake, and a pilot gets no credit for dropping that. */
    private Purchase blind() {
        if (chosen.plan().pieces() == 1 && chosen.purchase().onDemandSpans().isEmpty()) {
            return chosen.purchase();
        }
        Evaluation unlimited = planner.roughly(
                scenario.unlimited().withSites(List.of(chosen.config().pinned())));
        return (unlimited.cost() < chosen.cost() ? unlimited : chosen).purchase();
    }

    /** At least two nodes, so that the pilot crosses the network as the run will. */
    private int smallestTellingSize() {
        double atFullSize = revealed(job, job.nodes());
        return IntStream.iterate(2, nodes -> nodes < job.nodes(), nodes -> 2 * nodes)
                .filter(nodes -> job.job().training().recipe().isPresent()
                        && stepOn(job.job().training(), nodes).isPresent())
                .filter(nodes -> Math.pow(revealed(job, nodes), 2) >= ENOUGH * Math.pow(atFullSize, 2))
                .findFirst()
                .orElse(job.nodes());
    }

    /** The spread of what a pilot on so many nodes would find out about a job. */
    private double revealed(JobPlan.Train other, int nodes) {
        double before = other.job().inTheField(other.speed().stepSeconds()).logSpread();
        double left = left(other, nodes).times(factorAfter(other)).logSpread();
        return Math.sqrt(Math.max(0, before * before - left * left));
    }

    /** The range that a job's step would still have after a pilot, as a multiple of its median. */
    private Uncertain left(JobPlan.Train other, int nodes) {
        return left.computeIfAbsent(List.of(other.job().name(), other.nodes(), nodes), key -> scaled(other, nodes));
    }

    private Uncertain scaled(JobPlan.Train other, int nodes) {
        Training training = other.job().training();
        Uncertain drift = training.recipe()
                .map(recipe -> recipe.pilot().drift().between(1, 1))
                .orElse(Uncertain.exactly(1));
        Uncertain scaled = stepOn(training, nodes)
                .flatMap(step -> stepOn(training.measuredAt(nodes, drift.times(step.median())), other.nodes()))
                .orElse(other.speed().stepSeconds());
        return scaled.times(1 / scaled.median());
    }

    /** The scenario with the plan's configuration fixed, once a pilot has found the job at this normal score. */
    private Scenario after(int nodes, double z) {
        Site site = chosen.config().pinned();
        List<Job> jobs = new ArrayList<>(site.jobs());
        for (int i = 0; i < jobs.size(); i++) {
            if (chosen.config().jobs().get(i) instanceof JobPlan.Train other
                    && isSettledWith(other)
                    && jobs.get(i) instanceof Job.Train pinned) {
                int size = Math.min(nodes, other.nodes());
                Uncertain factor = factorAfter(other);
                double whole =
                        other.job().inTheField(other.speed().stepSeconds()).median()
                                * Math.exp(z * revealed(other, size));
                jobs.set(
                        i,
                        pinned.withFieldFactor(factor)
                                .withTraining(found(
                                        pinned.training(),
                                        other,
                                        left(other, size).times(whole / factor.median()))));
            }
        }
        return scenario.withSites(List.of(site.with(
                jobs, site.cluster(), site.storage(), site.purchaseOptions().reopened())));
    }

    /** A job without a model runs only at its measured sizes, so it keeps them all, each moved as the pilot's was. */
    private Training found(Training training, JobPlan.Train planned, Uncertain step) {
        if (training.recipe().isPresent()) {
            return training.measuredAt(planned.nodes(), step);
        }
        double before = planned.speed().stepSeconds().median();
        return new Training(
                training.steps(),
                training.tokensPerStep(),
                training.checkpointSize(),
                training.weightsSize(),
                training.canSaveAsync(),
                training.measured().stream()
                        .filter(point -> point.ranOn(instance))
                        .map(point -> new Training.Measurement(
                                point.nodes(), step.times(point.stepSeconds().median() / before)))
                        .toList());
    }

    /** The pilot's own job, and those of the same model and stack. What it tells of the rest is not counted. */
    private boolean isSettledWith(JobPlan.Train other) {
        Function<JobPlan.Train, Optional<List<Object>>> kind = one -> one.job()
                .training()
                .recipe()
                .map(recipe ->
                        List.of(recipe.workload().model(), recipe.workload().software()));
        return other.equals(job) || (isUnmeasured(other) && kind.apply(other).equals(kind.apply(job)));
    }

    /** A measured job keeps its own factor, and so does one whose factor is already narrower than a pilot's. */
    private static Uncertain factorAfter(JobPlan.Train job) {
        Uncertain own = job.job().fieldFactor();
        return job.job()
                .training()
                .recipe()
                .map(recipe -> recipe.pilot().fieldFactor())
                .filter(piloted -> isUnmeasured(job) && piloted.logSpread() < own.logSpread())
                .orElse(own);
    }

    private static boolean isUnmeasured(JobPlan.Train job) {
        return job.job().training().measured().isEmpty();
    }

    private Optional<Uncertain> stepOn(Training training, int nodes) {
        return SpeedModel.at(training, instance, nodes) instanceof Speed.Runs runs
                ? Optional.of(runs.stepSeconds())
                : Optional.empty();
    }
}
