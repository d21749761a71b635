package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finished runs beside what podplan would have forecast for them.
 *
 * @param factor the field factor fitted to all the runs, or the one that was given
 * @param fittedTo what the factor was fitted to; empty where it was given, and no team is left out
 * @param seenInFit how many runs are of a team that a given factor was fitted to
 * @param warnings about the runs that cannot be planned, which are not among the forecasts
 */
public record FieldBacktest(
        List<Forecast> forecasts,
        Uncertain factor,
        List<FieldFit.Excess> fittedTo,
        int seenInFit,
        List<Warning> warnings) {

    public static final FieldBacktest NONE =
            new FieldBacktest(List.of(), Uncertain.exactly(1), List.of(), 0, List.of());

    /** One run and its forecast. */
    public record Forecast(PlannedRun planned, PlannedRun.Hours hours) {
        public FinishedRun run() {
            return planned.run();
        }

        /** Real hours over the P50. */
        public double ratio() {
            return run().hours() / hours.p50();
        }

        public boolean doneByP90() {
            return run().hours() <= hours.p90();
        }
    }

    /** Forecasts the runs as {@code simulate} would today, with a factor that was fitted to those teams. */
    public static FieldBacktest with(Uncertain factor, Set<String> teams, List<FinishedRun> runs, Fit throughput) {
        List<Warning> warnings = new ArrayList<>();
        List<Forecast> forecasts = plan(runs, run -> throughput.all(), warnings).parallelStream()
                .map(planned -> new Forecast(planned, planned.forecast(factor)))
                .toList();
        int seen = (int) forecasts.stream()
                .filter(one -> teams.contains(one.run().team()))
                .count();
        return new FieldBacktest(forecasts, factor, List.of(), seen, warnings);
    }

    /**
     * Forecasts each run with a factor fitted to the other teams' runs, and with throughput constants that never saw its
     * team's benchmarks.
     *
     * @param further runs that count in the fits but are not forecast
     */
    public static FieldBacktest leavingTeamsOut(List<FinishedRun> runs, List<FinishedRun> further, Fit throughput) {
        Function<FinishedRun, Constants> unseen =
                run -> run.benchmarks().map(throughput::without).orElse(throughput.all());
        List<Warning> warnings = new ArrayList<>();
        List<PlannedRun> scored = plan(runs, unseen, warnings);
        List<FieldFit.Excess> all = Stream.concat(scored.stream(), plan(further, unseen, warnings).stream())
                .parallel()
                .map(FieldFit.Excess::of)
                .toList();
        Map<String, Uncertain> withoutTeam = new ConcurrentHashMap<>();
        List<Forecast> forecasts = scored.parallelStream()
                .map(planned -> new Forecast(
                        planned,
                        planned.forecast(withoutTeam.computeIfAbsent(
                                planned.run().team(),
                                team -> FieldFit.to(all.stream()
                                        .filter(other -> !other.team().equals(team))
                                        .toList())))))
                .toList();
        return new FieldBacktest(forecasts, FieldFit.to(all), all, 0, warnings);
    }

    private static List<PlannedRun> plan(
            List<FinishedRun> runs, Function<FinishedRun, Constants> constants, List<Warning> warnings) {
        String[] refusals = new String[runs.size()];
        List<PlannedRun> planned = IntStream.range(0, runs.size())
                .parallel()
                .boxed()
                .flatMap(i -> {
                    try {
                        return Stream.of(PlannedRun.of(runs.get(i), constants.apply(runs.get(i))));
                    } catch (InfeasibleException e) {
                        refusals[i] = "Run " + runs.get(i).id() + " is not forecast: " + e.getMessage();
                        return Stream.empty();
                    }
                })
                .toList();
        Stream.of(refusals).filter(Objects::nonNull).forEach(why -> warnings.add(new Warning("run-not-forecast", why)));
        return planned;
    }
}
