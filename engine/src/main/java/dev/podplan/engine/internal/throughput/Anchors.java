package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Informant;
import dev.podplan.engine.internal.workload.LayoutChoices;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;

/**
 * A job's measurements, each beside what the model predicts for what ran. A pilot that was 10% slower than predicted makes
 * the job 10% slower than predicted, also on other nodes, on another instance type or at another precision. A job
 * without measurements borrows its {@link Informant}'s, which may count only in part.
 */
final class Anchors {
    private record Anchor(Training.Measurement measurement, Prediction predicted, double measuredTokensPerStep) {
        /** How much slower than predicted it ran. */
        double logSlowdown() {
            double measured = measuredTokensPerStep
                    / predicted.machine().gpus()
                    / measurement.stepSeconds().median();
            return Math.log(predicted.tokensPerGpuSecond() / measured);
        }

        double distance(Machine machine) {
            return Math.abs(
                    Math.log((double) machine.gpus() / predicted.machine().gpus()));
        }
    }

    private final Training.Recipe recipe;
    private final List<Anchor> anchors = new ArrayList<>();

    private final boolean ofThisJob;
    private final Optional<Informant> informant;

    static Anchors of(Training training, Training.Recipe recipe, Instance instance) {
        return new Anchors(
                recipe,
                training.informant().map(Informant::points).orElse(training.measured()),
                training.informant(),
                instance);
    }

    static Anchors none(Training.Recipe recipe, Instance instance) {
        return new Anchors(recipe, List.of(), Optional.empty(), instance);
    }

    /** Only the most telling measurements count: those of this job on this instance type, or else those on this type. */
    private Anchors(
            Training.Recipe recipe,
            List<Training.Measurement> measured,
            Optional<Informant> informant,
            Instance instance) {
        this.recipe = recipe;
        this.informant = informant;
        ToIntFunction<Training.Measurement> likeness =
                point -> (point.ranOn(instance) ? 2 : 0) + (point.ran(recipe.workload()) ? 1 : 0);
        int most = measured.stream().mapToInt(likeness).max().orElse(0);
        for (Training.Measurement point : measured) {
            Workload workload = point.workload().orElse(recipe.workload());
            Instance ranOn = point.ranOn(instance) ? instance : point.instance().orElseThrow();
            if (likeness.applyAsInt(point) == most && ranOn.accelerator().isPresent()) {
                predict(workload, point.layouts(), Machine.of(ranOn, point.nodes()))
                        .ifPresent(predicted -> anchors.add(new Anchor(point, predicted, workload.tokensPerStep())));
            }
        }
        this.ofThisJob = most == 3 && !anchors.isEmpty();
    }

    /** Whether they are of this job on this instance type, and differ at most in nodes and batch. */
    boolean ofThisJob() {
        return ofThisJob;
    }

    /** Whether they are another job's. */
    boolean borrowed() {
        return informant.isPresent();
    }

    /** The share of their slowdown that is taken to hold for this job. */
    double weight() {
        return informant.map(Informant::weight).orElse(1.0);
    }

    boolean isEmpty() {
        return anchors.isEmpty();
    }

    /** The peak that counts as fitting: what has run fits, whatever the memory model says. */
    DataSize memoryLimit(Machine machine) {
        double proven = anchors.stream()
                .filter(anchor -> ofThisJob)
                .mapToDouble(anchor -> anchor.predicted().memory().peak().bytes())
                .max()
                .orElse(0);
        return new DataSize(Math.max(proven, machine.usableMemory().bytes()));
    }

    /** {@code the measurement of job pretrain on 16 nodes}. */
    String describe(Machine machine) {
        return "the measurement"
                + informant.map(other -> " of job " + other.job()).orElse("") + " on " + setting(machine);
    }

    /** The nearest measurement, with what sets it apart from the job: {@code 16 p5.48xlarge nodes, with bf16}. */
    String setting(Machine machine) {
        Anchor anchor = nearest(machine, any -> true).orElseThrow();
        Training.Measurement point = anchor.measurement();
        List<String> differences = anchor.predicted().workload().differencesFrom(recipe.workload());
        return Format.count(
                        point.nodes(),
                        point.ranOn(machine.instance())
                                ? "node"
                                : anchor.predicted().machine().instance().name() + " node")
                + (differences.isEmpty() ? "" : ", with " + String.join(" and ", differences));
    }

    /** One standard deviation as a factor, so that a measured layout gives way only to a clearly faster one. */
    double risk(Prediction target) {
        return !ofThisJob ? 1 : Math.exp(spread(target));
    }

    /** The prediction, off by as much as at the nearest measurement; between two, by their log-linear blend. */
    Uncertain stepSeconds(Prediction target) {
        Machine machine = target.machine();
        Anchor nearest = nearest(machine, anchor -> true).orElseThrow();
        Anchor below = nearest(machine, anchor -> anchor.predicted().machine().gpus() <= machine.gpus())
                .orElse(nearest);
        Anchor above = nearest(machine, anchor -> anchor.predicted().machine().gpus() >= machine.gpus())
                .orElse(nearest);
        double span = below.distance(machine) + above.distance(machine);
        double towardsAbove = span == 0 ? 0 : below.distance(machine) / span;
        double logSlowdown = below.logSlowdown() * (1 - towardsAbove) + above.logSlowdown() * towardsAbove;
        Uncertain measured = nearest.measurement().stepSeconds();
        double ownSpread = Math.log(measured.p90() / measured.median()) / Uncertain.Z90;
        double seconds = target.time().seconds();
        if (weight() < 1) {
            return informant
                    .orElseThrow()
                    .blend(
                            new Uncertain.LogNormal(seconds, spread(target)),
                            new Uncertain.LogNormal(seconds * Math.exp(logSlowdown), ownSpread));
        }
        return new Uncertain.LogNormal(seconds * Math.exp(logSlowdown), Math.hypot(ownSpread, spread(target)));
    }

    /** A measurement never leaves more doubt than the model has alone, and one of something else leaves as much. */
    private double spread(Prediction target) {
        if (!ofThisJob) {
            return PredictionSpread.ofJob(target, recipe.constants());
        }
        Prediction anchor = nearest(target.machine(), any -> true).orElseThrow().predicted();
        return Math.min(
                PredictionSpread.anchored(anchor, target, recipe.constants()),
                PredictionSpread.ofJob(target, recipe.constants()));
    }

    private Optional<Anchor> nearest(Machine machine, Predicate<Anchor> test) {
        return anchors.stream().filter(test).min(Comparator.comparingDouble(anchor -> anchor.distance(machine)));
    }

    /** Where the batch or the layout does not divide over the measured nodes, the nearest that does stands in. */
    private Optional<Prediction> predict(Workload workload, LayoutChoices layouts, Machine machine) {
        long unit = (long) machine.gpus() * layouts.microBatch().fixed().orElse(1);
        int larger = (int) Math.min(Integer.MAX_VALUE, (workload.globalBatch() / unit + 1) * unit);
        return closest(workload, layouts, machine)
                .or(() -> closest(workload.withGlobalBatch(larger), layouts, machine))
                .or(() -> closest(workload.withGlobalBatch(larger), LayoutChoices.OPEN, machine));
    }

    private Optional<Prediction> closest(Workload workload, LayoutChoices layouts, Machine machine) {
        return new LayoutSearch(workload, layouts, machine, recipe.constants(), machine.usableMemory())
                .closest(prediction -> 1);
    }
}
