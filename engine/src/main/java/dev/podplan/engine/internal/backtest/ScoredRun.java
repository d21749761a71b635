package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.throughput.PredictionSpread;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Optional;

/** A run beside its prediction. Errors are predicted over measured, less 1. */
public record ScoredRun(MeasuredRun run, Prediction prediction, Constants constants) {
    static ScoredRun of(MeasuredRun run, Constants constants) {
        return new ScoredRun(run, run.predict(constants), constants);
    }

    public Uncertain tokensPerGpuSecond() {
        return new Uncertain.LogNormal(prediction.tokensPerGpuSecond(), PredictionSpread.of(prediction, constants));
    }

    public Optional<Double> error() {
        return run.tokensPerGpuSecond().map(measured -> prediction.tokensPerGpuSecond() / measured - 1);
    }

    public Optional<Double> memoryError() {
        return run.peakMemory().map(measured -> prediction.memory().peak().bytes() / measured.bytes() - 1);
    }

    boolean isMeasured() {
        return run.tokensPerGpuSecond().isPresent();
    }

    double measured() {
        return run.tokensPerGpuSecond().orElseThrow();
    }

    boolean isCovered() {
        Uncertain range = tokensPerGpuSecond();
        return measured() >= range.p10() && measured() <= range.p90();
    }
}
