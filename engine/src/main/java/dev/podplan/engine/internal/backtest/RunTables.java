package dev.podplan.engine.internal.backtest;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Runs to fit and to score.
 *
 * @param main those that the headline figures count
 * @param extra further runs, many of them near twins of main ones
 * @param outOfMemory configurations that failed
 */
public record RunTables(List<MeasuredRun> main, List<MeasuredRun> extra, List<MeasuredRun> outOfMemory) {
    public static RunTables of(List<MeasuredRun> runs) {
        return new RunTables(runs, List.of(), List.of());
    }

    public List<String> sources() {
        return Stream.concat(main.stream(), extra.stream())
                .map(MeasuredRun::source)
                .distinct()
                .sorted()
                .toList();
    }

    /** The measured runs of the other sources. */
    RunTables without(Predicate<String> source) {
        Predicate<MeasuredRun> kept =
                run -> !source.test(run.source()) && run.tokensPerGpuSecond().isPresent();
        return new RunTables(
                main.stream().filter(kept).toList(), extra.stream().filter(kept).toList(), List.of());
    }
}
