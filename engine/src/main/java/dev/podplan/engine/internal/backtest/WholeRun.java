package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.workload.Training;

/**
 * A complete training run with published GPU-hours, beside the hours of steady training that the model predicts.
 *
 * @param gpus the count that the prediction assumes
 */
public record WholeRun(String name, int gpus, double publishedGpuHours, double predictedGpuHours) {
    public static WholeRun of(String name, Training training, Instance instance, int nodes, double publishedGpuHours) {
        int gpus = nodes * instance.gpus();
        double step = SpeedModel.estimate(training, instance, nodes, 0)
                .stepSeconds()
                .orElseThrow()
                .median();
        return new WholeRun(name, gpus, publishedGpuHours, training.steps() * step * gpus / Seconds.HOUR);
    }
}
