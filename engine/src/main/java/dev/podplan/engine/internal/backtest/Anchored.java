package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.throughput.PredictionSpread;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A run predicted by scaling the measurement of a smaller one. */
record Anchored(ScoredRun anchor, ScoredRun target) {
    private static final int FEWEST_GPU_COUNTS = 3;

    /** A series shares source, model, GPU, precision, method and sequence length; its first smallest run anchors the larger. */
    static List<Anchored> inSeries(List<ScoredRun> outcomes) {
        Map<List<Object>, List<ScoredRun>> series = outcomes.stream()
                .filter(outcome -> outcome.isMeasured() && !outcome.run().isSweep())
                .collect(Collectors.groupingBy(
                        outcome -> seriesOf(outcome.run()), LinkedHashMap::new, Collectors.toList()));
        List<Anchored> pairs = new ArrayList<>();
        for (List<ScoredRun> runs : series.values()) {
            if (runs.stream().map(Anchored::gpus).distinct().count() >= FEWEST_GPU_COUNTS) {
                ScoredRun smallest = runs.stream()
                        .min(Comparator.comparingInt(Anchored::gpus))
                        .orElseThrow();
                runs.stream()
                        .filter(run -> gpus(run) > gpus(smallest))
                        .forEach(run -> pairs.add(new Anchored(smallest, run)));
            }
        }
        return pairs;
    }

    double error() {
        return (1 + target.error().orElseThrow()) / (1 + anchor.error().orElseThrow()) - 1;
    }

    /** The error of assuming the anchor's speed per GPU. */
    double flatError() {
        return anchor.measured() / target.measured() - 1;
    }

    double spread(Constants constants) {
        return PredictionSpread.anchored(anchor.prediction(), target.prediction(), constants);
    }

    boolean isCovered() {
        return Math.abs(Math.log1p(error())) <= Uncertain.Z90 * spread(target.constants());
    }

    private static List<Object> seriesOf(MeasuredRun run) {
        Workload workload = run.workload();
        return List.of(
                run.source(),
                run.model(),
                run.machine().accelerator().name(),
                workload.precision(),
                workload.method(),
                workload.sequenceLength());
    }

    private static int gpus(ScoredRun outcome) {
        return outcome.run().machine().gpus();
    }
}
