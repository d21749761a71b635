package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.throughput.Machine;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.Workload;
import java.util.Optional;

/**
 * A configuration that somebody ran.
 *
 * @param source who published it; runs of one source share a cluster and a team, and so their errors
 * @param model the model's name
 * @param tokensPerGpuSecond empty where it was not measured, as is {@code peakMemory}
 */
public record MeasuredRun(
        String id,
        String source,
        String model,
        Workload workload,
        Layout layout,
        Machine machine,
        Optional<Double> tokensPerGpuSecond,
        Optional<DataSize> peakMemory) {
    public Prediction predict(Constants constants) {
        return Prediction.of(workload, layout, machine, constants);
    }

    /** The Nanotron runs sweep layouts; the others give each source's chosen ones. */
    boolean isSweep() {
        return workload.software().framework() == Framework.NANOTRON;
    }
}
