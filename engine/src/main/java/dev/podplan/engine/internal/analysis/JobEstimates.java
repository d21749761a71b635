package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.result.EstimateResult;
import dev.podplan.engine.internal.result.LayoutKeys;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.throughput.Estimate;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Informant;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Answers {@code estimate}: each training job on each instance type, at the sizes that the scenario names. */
public final class JobEstimates {
    private static final int ALTERNATIVES = 3;

    private JobEstimates() {}

    public static EstimateResult of(Scenario scenario, Speeds speeds, Workers workers) {
        record Asked(Job.Train job, Instance instance, int nodes) {}
        Set<Instance> seen = new HashSet<>();
        List<Asked> asked = new ArrayList<>();
        for (Site site : scenario.sites()) {
            for (Job.Train job : seen.add(site.instance()) ? site.trainingJobs() : List.<Job.Train>of()) {
                speeds.sizesToEstimate(job, site)
                        .forEach(nodes -> asked.add(new Asked(job.on(nodes, site.instance()), site.instance(), nodes)));
            }
        }
        List<Estimate> estimates = workers.map(
                asked, one -> SpeedModel.estimate(one.job().training(), one.instance(), one.nodes(), ALTERNATIVES));
        return new EstimateResult(
                IntStream.range(0, asked.size())
                        .mapToObj(i -> job(asked.get(i).job().name(), estimates.get(i)))
                        .toList(),
                estimates.stream()
                        .flatMap(estimate -> runs(estimate).stream())
                        .flatMap(runs -> runs.warnings().stream())
                        .distinct()
                        .toList());
    }

    private static EstimateResult.JobEstimate job(String name, Estimate estimate) {
        Training training = estimate.training();
        Optional<Workload> workload = training.recipe().map(Training.Recipe::workload);
        Optional<Prediction> prediction = estimate.prediction();
        Optional<Uncertain> step = estimate.stepSeconds();
        Optional<Speed.Runs> runs = runs(estimate);
        return new EstimateResult.JobEstimate(
                name,
                estimate.instance().name(),
                estimate.nodes(),
                workload.map(known -> known.model().parameters()),
                workload.map(known -> known.model().activeParameters()),
                step.flatMap(range -> rate(estimate, range)),
                step.map(Uncertain::median),
                prediction.map(known -> known.memory().peak().gib()),
                runs.isPresent(),
                prediction.map(known -> LayoutKeys.of(known.layout())),
                training.steps(),
                workload.map(Workload::sequenceLength),
                workload.map(Workload::globalBatch),
                training.checkpointSize().map(DataSize::gb),
                estimate.mfu(),
                runs.map(Speed.Runs::origin),
                runs.map(Speed.Runs::basis),
                estimate.speed() instanceof Speed.Excluded why ? Optional.of(why.reason()) : Optional.empty(),
                prediction.map(
                        known -> scaled(known.time().parts(), known.time().seconds())),
                prediction.map(known -> scaled(known.memory().parts(), DataSize.GIB)),
                estimate.alternatives().stream()
                        .map(other -> other(other, prediction.orElseThrow(), step))
                        .toList(),
                new EstimateResult.Working(
                        step,
                        workload,
                        prediction.map(Prediction::layout),
                        prediction.map(known -> known.machine().usableMemory()),
                        training.measured().isEmpty()
                                && training.informant()
                                        .filter(Informant::isFull)
                                        .isEmpty()
                                && runs.filter(speed -> speed.origin() == Origin.ESTIMATED)
                                        .isPresent()));
    }

    private static Optional<Speed.Runs> runs(Estimate estimate) {
        return estimate.speed() instanceof Speed.Runs runs ? Optional.of(runs) : Optional.empty();
    }

    /** A slow step is a low rate, so the step's P90 gives the rate's P10. */
    private static Optional<EstimateResult.Rate> rate(Estimate estimate, Uncertain step) {
        return estimate.tokensPerGpuSecond(step.median())
                .map(median -> new EstimateResult.Rate(
                        estimate.tokensPerGpuSecond(step.p90()).orElseThrow(),
                        median,
                        estimate.tokensPerGpuSecond(step.p10()).orElseThrow()));
    }

    private static EstimateResult.OtherLayout other(Prediction other, Prediction best, Optional<Uncertain> step) {
        double ratio = other.time().seconds() / best.time().seconds();
        return new EstimateResult.OtherLayout(
                LayoutKeys.of(other.layout()),
                step.map(own -> own.median() * ratio),
                other.memory().peak().gib(),
                other.layout().describe(),
                ratio - 1);
    }

    private static Map<String, Double> scaled(Map<String, Double> parts, double unit) {
        Map<String, Double> scaled = new LinkedHashMap<>(parts);
        scaled.replaceAll((name, part) -> part / unit);
        return Collections.unmodifiableMap(scaled);
    }
}
