package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import java.util.List;
import java.util.Optional;

/**
 * How a job runs on some nodes, with the working behind it.
 *
 * @param prediction of the chosen layout, or of the one closest to fitting; empty without a model or a layout
 * @param alternatives the next best layouts that fit
 */
public record Estimate(
        Training training,
        Instance instance,
        int nodes,
        Speed speed,
        Optional<Prediction> prediction,
        List<Prediction> alternatives) {
    /** Also for a job that does not fit: the time it would take if it did. */
    public Optional<Uncertain> stepSeconds() {
        if (speed instanceof Speed.Runs runs) {
            return Optional.of(runs.stepSeconds());
        }
        return prediction.flatMap(closest -> training.recipe()
                .map(recipe -> new Uncertain.LogNormal(
                        closest.time().seconds(), PredictionSpread.ofJob(closest, recipe.constants()))));
    }

    /** Empty where the tokens of a step are not known, or there are no GPUs. */
    public Optional<Double> tokensPerGpuSecond(double stepSeconds) {
        if (training.tokensPerStep().isEmpty() || instance.gpus() == 0) {
            return Optional.empty();
        }
        return Optional.of(training.tokensPerStep().getAsDouble() / nodes / instance.gpus() / stepSeconds);
    }

    /** Model FLOPs utilisation at the median step time, against the dense 16-bit peak whatever the precision. */
    public Optional<Double> mfu() {
        return stepSeconds()
                .flatMap(step -> tokensPerGpuSecond(step.median()))
                .flatMap(rate -> prediction.map(predicted -> rate
                        * predicted.workload().flopsPerToken()
                        / predicted.machine().accelerator().flops()));
    }
}
