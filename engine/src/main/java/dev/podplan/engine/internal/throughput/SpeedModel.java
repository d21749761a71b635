package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.DataSize;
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
        return estimate(training, instance, nodes, 0).speed();
    }

    /** As {@link #at}, with the prediction behind it and up to that many other layouts. */
    public static Estimate estimate(Training training, Instance instance, int nodes, int alternatives) {
        Optional<Training.Measurement> here = training.measured().stream()
                .filter(point -> point.ranOn(instance)
                        && point.nodes() == nodes
                        && point.workload().isEmpty())
                .findFirst();
        if (training.recipe().isEmpty() || instance.accelerator().isEmpty()) {
            Speed speed = here.<Speed>map(point -> measured(point.stepSeconds(), Optional.empty(), List.of()))
                    .orElseGet(() -> Verdicts.unmodelled(training, instance, nodes));
            return new Estimate(training, instance, nodes, speed, Optional.empty(), List.of());
        }
        Training.Recipe recipe = training.recipe().get();
        Machine machine = Machine.of(instance, nodes);
        LayoutChoices layouts = here.map(Training.Measurement::layouts)
                .filter(ran -> !ran.equals(LayoutChoices.OPEN))
                .orElse(recipe.layouts());
        LayoutSearch search = search(recipe, layouts, machine, machine.usableMemory());
        boolean needsAnchors = here.isEmpty() && search.divides();
        Anchors anchors = new Anchors(recipe, needsAnchors ? training.measured() : List.of(), instance);
        if (!search.anyFits() && !anchors.isEmpty()) {
            search = search(recipe, layouts, machine, anchors.memoryLimit(machine));
        }
        Optional<Prediction> closest = search.closest(anchors::risk);
        Speed speed;
        if (here.isPresent()) {
            speed = measured(here.get().stepSeconds(), closest, Verdicts.onMeasured(recipe, machine, closest));
        } else if (closest.isEmpty()) {
            speed = Verdicts.indivisible(recipe, machine);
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
                    : Verdicts.tooLarge(closest.get());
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
                : new Uncertain.LogNormal(best.time().seconds(), Spread.ofJob(best, recipe.constants()));
        String basis = anchored
                ? "scaled from the measurement on " + anchors.describe(best.machine())
                : "predicted for " + recipe.workload().software().describe();
        List<Warning> warnings = new ArrayList<>(Verdicts.onPredicted(recipe, best, anchors.ofThisJob()));
        if (anchored && !anchors.ofThisJob()) {
            warnings.add(
                    new Warning(
                            "measurement-carried-over",
                            "The step time was measured on " + anchors.describe(best.machine())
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
