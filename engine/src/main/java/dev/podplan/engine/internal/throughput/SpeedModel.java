package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.LayoutChoices;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The step time of a job: measured, predicted, or predicted and scaled to a measurement. */
public final class SpeedModel {
    private SpeedModel() {}

    public static Speed at(Training training, Instance instance, int nodes) {
        return work(training, instance, nodes, 0).speed();
    }

    /** As {@link #at}, with the prediction behind it, up to that many other layouts, and the way out of an exclusion. */
    public static Estimate estimate(Training training, Instance instance, int nodes, int alternatives) {
        Estimate found = work(training, instance, nodes, alternatives);
        Speed speed = found.speed() instanceof Speed.Excluded why
                ? withWayOut(why, training, instance, nodes)
                : found.speed();
        return new Estimate(training, instance, nodes, speed, found.prediction(), found.alternatives());
    }

    /**
     * The same reason, with the settings or the split of the model that let the job run. Finding them takes further
     * searches, so this is for the sizes that a user names and not for each that a plan tries.
     */
    public static Speed.Excluded withWayOut(Speed.Excluded why, Training training, Instance instance, int nodes) {
        Training.Recipe recipe = training.recipe().orElse(null);
        if (recipe == null) {
            return why;
        }
        Optional<Layout> split = wayOut(training, instance, nodes);
        List<Remedies.Remedy> remedies = why.forMemory() ? Remedies.of(recipe, Machine.of(instance, nodes)) : List.of();
        Speed.Excluded told = why.forMemory() && (split.isEmpty() || !remedies.isEmpty())
                ? SpeedNotes.withRemedies(why, remedies)
                : why;
        return split.map(layout -> SpeedNotes.withWayOut(
                        told, layout, recipe.workload().software().framework()))
                .orElse(told);
    }

    /** For a job that cannot run: a layout whose {@code tp} and {@code pp}, once stated, have been tried and let it. */
    public static Optional<Layout> wayOut(Training training, Instance instance, int nodes) {
        return training.recipe()
                .filter(recipe -> instance.accelerator().isPresent())
                .flatMap(recipe -> StatedSplits.best(recipe, Machine.of(instance, nodes))
                        .filter(split ->
                                at(training.withRecipe(recipe.withSplit(split.tp(), split.pp())), instance, nodes)
                                        instanceof Speed.Runs));
    }

    private static Estimate work(Training training, Instance instance, int nodes, int alternatives) {
        Optional<Training.Measurement> here = training.measured().stream()
                .filter(point -> point.ranOn(instance)
                        && point.nodes() == nodes
                        && point.workload().isEmpty())
                .findFirst();
        if (training.recipe().isEmpty() || instance.accelerator().isEmpty()) {
            Speed speed = here.<Speed>map(point -> measured(point.stepSeconds(), Optional.empty(), List.of()))
                    .orElseGet(() -> SpeedNotes.unmodelled(training, instance, nodes));
            return new Estimate(training, instance, nodes, speed, Optional.empty(), List.of());
        }
        Training.Recipe recipe = training.recipe().get();
        Machine machine = Machine.of(instance, nodes);
        LayoutChoices layouts = here.map(Training.Measurement::layouts)
                .filter(ran -> !ran.equals(LayoutChoices.OPEN))
                .orElse(recipe.layouts());
        LayoutSearch search = search(recipe, layouts, machine, machine.usableMemory());
        Anchors anchors = here.isEmpty() && search.divides()
                ? Anchors.of(training, recipe, instance)
                : Anchors.none(recipe, instance);
        if (!search.anyFits() && !anchors.isEmpty()) {
            search = search(recipe, layouts, machine, anchors.memoryLimit(machine));
        }
        Optional<Prediction> closest = search.closest(anchors::risk);
        Speed speed;
        if (here.isPresent()) {
            speed = measured(here.get().stepSeconds(), closest, SpeedNotes.onMeasured(recipe, machine, closest));
        } else if (closest.isEmpty()) {
            speed = SpeedNotes.indivisible(recipe, machine);
        } else if (recipe.workload().precision() == Workload.Precision.FP8
                && machine.accelerator().fp8Flops() == 0) {
            speed = new Speed.Excluded(
                    machine.accelerator().name() + " has no FP8. Set precision: bf16, or choose another instance");
        } else {
            Optional<Uncertain> approved =
                    Optional.ofNullable(training.predicted().get(nodes));
            // A plan that was approved on a prediction stands, even if a later model finds its memory short.
            speed = search.anyFits() || approved.isPresent()
                    ? predicted(recipe, closest.get(), anchors, approved)
                    : SpeedNotes.tooLarge(closest.get());
        }
        List<Prediction> others = alternatives == 0
                ? List.of()
                : search.ranked(anchors::risk).skip(1).limit(alternatives).toList();
        return new Estimate(training, instance, nodes, speed, closest, others);
    }

    private static LayoutSearch search(Training.Recipe recipe, LayoutChoices layouts, Machine machine, DataSize limit) {
        return new LayoutSearch(recipe.workload(), layouts, machine, recipe.constants(), limit);
    }

    private static Speed measured(Uncertain step, Optional<Prediction> predicted, List<Warning> warnings) {
        return new Speed.Runs(
                step,
                Origin.MEASURED,
                "measured",
                predicted.map(Prediction::layout),
                predicted.map(prediction -> prediction.memory().peak()),
                warnings);
    }

    private static Speed predicted(
            Training.Recipe recipe, Prediction best, Anchors anchors, Optional<Uncertain> approved) {
        boolean anchored = !anchors.isEmpty();
        Uncertain step = anchored
                ? anchors.stepSeconds(best)
                : new Uncertain.LogNormal(best.time().seconds(), PredictionSpread.ofJob(best, recipe.constants()));
        String predicted = "predicted for " + recipe.workload().software().describe();
        String basis = !anchored
                ? predicted
                : anchors.weight() == 1
                        ? "scaled from " + anchors.describe(best.machine())
                        : predicted + ", and moved " + Format.percent(anchors.weight()) + " of the way by "
                                + anchors.describe(best.machine());
        List<Warning> warnings = new ArrayList<>(SpeedNotes.onPredicted(recipe, best, anchors.ofThisJob()));
        if (anchored && !anchors.ofThisJob() && !anchors.borrowed()) {
            warnings.add(
                    new Warning(
                            "measurement-carried-over",
                            "The step time was measured on " + anchors.setting(best.machine())
                                    + ". It is carried over by the ratio that the model predicts, so it is an estimate again. Measure this setup before buying."));
        }
        return new Speed.Runs(
                approved.orElse(step),
                Origin.ESTIMATED,
                basis,
                Optional.of(best.layout()),
                Optional.of(best.memory().peak()),
                warnings);
    }
}
