package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.result.BacktestResult.Accuracy;
import dev.podplan.engine.internal.result.BacktestResult.Count;
import dev.podplan.engine.internal.result.BacktestResult.Peer;
import dev.podplan.engine.internal.result.ErrorScore;
import dev.podplan.engine.internal.workload.Workload;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The model's predictions for tables of runs, and their scores.
 *
 * @param leftOut whether each run was predicted by constants fitted without its source
 * @param seenInFit how many of the main runs come from a source that their constants were fitted to
 */
public record Backtest(
        List<ScoredRun> main, List<ScoredRun> extra, List<ScoredRun> outOfMemory, boolean leftOut, int seenInFit) {

    public static Backtest of(RunTables tables, Fit fit, boolean leftOut) {
        Function<List<MeasuredRun>, List<ScoredRun>> predict = runs -> runs.stream()
                .map(run -> ScoredRun.of(run, leftOut ? fit.without(run.source()) : fit.all()))
                .toList();
        int seen = leftOut
                ? 0
                : Count.where(tables.main(), run -> fit.leftOut().containsKey(run.source()))
                        .hits();
        return new Backtest(
                predict.apply(tables.main()),
                predict.apply(tables.extra()),
                predict.apply(tables.outOfMemory()),
                leftOut,
                seen);
    }

    /** Empty where none of the chosen main runs is measured. */
    public Optional<Accuracy> accuracy(Predicate<MeasuredRun> chosen) {
        List<ScoredRun> outcomes = main.stream()
                .filter(outcome -> outcome.isMeasured() && chosen.test(outcome.run()))
                .toList();
        return speed(outcomes).map(score -> new Accuracy(score, Count.where(outcomes, ScoredRun::isCovered)));
    }

    public static boolean isDense16Bit(MeasuredRun run) {
        return !run.workload().model().isMixture() && run.workload().precision() != Workload.Precision.FP8;
    }

    public Optional<ErrorScore> memory() {
        return ErrorScore.of(main.stream().flatMap(outcome -> outcome.memoryError().stream()));
    }

    /** Of the main runs that ran. */
    public Count saidToFit() {
        return Count.where(
                main.stream().filter(ScoredRun::isMeasured).toList(),
                outcome -> outcome.prediction().fits());
    }

    /** Of the configurations that ran out of memory. */
    public Count saidNotToFit() {
        return Count.where(outOfMemory, outcome -> !outcome.prediction().fits());
    }

    /** For each model and GPU count of the layout sweep, how far the layout predicted fastest measures below the fastest. */
    public Optional<ErrorScore> layoutRegret() {
        Collection<List<ScoredRun>> sweeps = Stream.concat(main.stream(), extra.stream())
                .filter(outcome -> outcome.isMeasured() && outcome.run().isSweep())
                .collect(Collectors.groupingBy(outcome ->
                        List.of(outcome.run().model(), outcome.run().machine().gpus())))
                .values();
        return ErrorScore.of(sweeps.stream().filter(sweep -> sweep.size() > 1).map(sweep -> {
            ScoredRun chosen = sweep.stream()
                    .max(Comparator.comparingDouble(
                            outcome -> outcome.prediction().tokensPerGpuSecond()))
                    .orElseThrow();
            return 1
                    - chosen.measured()
                            / sweep.stream()
                                    .mapToDouble(ScoredRun::measured)
                                    .max()
                                    .orElseThrow();
        }));
    }

    /** Of the larger runs in each scaling series, predicted from the smallest. */
    public Optional<Accuracy> anchored() {
        List<Anchored> pairs = Anchored.inSeries(main);
        return ErrorScore.of(pairs.stream().map(Anchored::error))
                .map(score -> new Accuracy(score, Count.where(pairs, Anchored::isCovered)));
    }

    /** The same runs, taken to keep the smallest one's speed per GPU. */
    public Optional<ErrorScore> flatScaling() {
        return ErrorScore.of(Anchored.inSeries(main).stream().map(Anchored::flatError));
    }

    /** The tool's predictions are in tokens/s per GPU, by run id. */
    public Optional<Peer> against(String tool, Map<String, Double> predictions) {
        List<ScoredRun> shared = main.stream()
                .filter(outcome -> outcome.isMeasured()
                        && predictions.containsKey(outcome.run().id()))
                .toList();
        return ErrorScore.of(shared.stream()
                        .map(outcome -> predictions.getOrDefault(outcome.run().id(), 0.0) / outcome.measured() - 1))
                .flatMap(theirs -> speed(shared).map(ours -> new Peer(tool, theirs, ours)));
    }

    private static Optional<ErrorScore> speed(List<ScoredRun> outcomes) {
        return ErrorScore.of(outcomes.stream().flatMap(outcome -> outcome.error().stream()));
    }
}
