package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.hardware.Fabric;
import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.result.WholeRunScore;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Makes the plain result of a backtest. */
public final class Scorecard {
    private static final int MOST_SOURCES = 30;

    private Scorecard() {}

    public static BacktestResult of(
            FieldBacktest field, Backtest backtest, List<BacktestResult.Peer> peers, Optional<Fit> refit) {
        return new BacktestResult(
                field.forecasts().isEmpty() ? Optional.empty() : Optional.of(score(field)),
                field.forecasts().stream().map(Scorecard::wholeRun).toList(),
                backtest.leftOut(),
                backtest.seenInFit(),
                backtest.accuracy(run -> true),
                backtest.accuracy(Backtest::isDense16Bit),
                sources(backtest),
                backtest.memory(),
                backtest.saidToFit(),
                backtest.saidNotToFit(),
                backtest.layoutRegret(),
                backtest.anchored(),
                backtest.flatScaling(),
                peers,
                backtest.main().stream().map(Scorecard::predicted).toList(),
                groups(backtest),
                refit.map(Scorecard::fitted).orElse(List.of()),
                field.warnings());
    }

    private static WholeRunScore score(FieldBacktest field) {
        List<FieldBacktest.Forecast> runs = field.forecasts();
        Map<String, Double> byTeam = runs.stream()
                .collect(Collectors.groupingBy(
                        forecast -> forecast.run().team(),
                        TreeMap::new,
                        Collectors.averagingInt(forecast -> forecast.doneByP90() ? 1 : 0)));
        Uncertain factor = field.factor();
        long fittedTeams =
                field.fittedTo().stream().map(FieldFit.Excess::team).distinct().count();
        return new WholeRunScore(
                runs.size(),
                byTeam.size(),
                !field.fittedTo().isEmpty(),
                field.seenInFit(),
                BacktestResult.Count.where(runs, FieldBacktest.Forecast::doneByP90),
                byTeam.values().stream().mapToDouble(share -> share).average().orElseThrow(),
                BacktestResult.Count.where(
                        runs,
                        forecast -> forecast.run().hours() < forecast.hours().p10()),
                median(runs, FieldBacktest.Forecast::ratio),
                median(
                        runs,
                        forecast -> forecast.hours().p90() / forecast.hours().p50()),
                new WholeRunScore.Factor(
                        factor.p10(),
                        factor.median(),
                        factor.p90(),
                        field.fittedTo().size(),
                        (int) fittedTeams));
    }

    private static double median(List<FieldBacktest.Forecast> runs, ToDoubleFunction<FieldBacktest.Forecast> figure) {
        return Percentiles.of(runs.stream().mapToDouble(figure).toArray(), 50);
    }

    private static BacktestResult.WholeRun wholeRun(FieldBacktest.Forecast forecast) {
        FinishedRun run = forecast.run();
        int gpus = forecast.planned().gpus();
        return new BacktestResult.WholeRun(
                run.id(),
                run.team(),
                gpus,
                Format.word(run.measures()),
                run.hours(),
                forecast.hours().p10(),
                forecast.hours().p50(),
                forecast.hours().p90(),
                forecast.ratio(),
                forecast.doneByP90(),
                run.hours() * gpus,
                forecast.planned().steadyHours().median() * gpus);
    }

    private static BacktestResult.Predicted predicted(ScoredRun outcome) {
        Uncertain rate = outcome.tokensPerGpuSecond();
        Workload workload = outcome.run().workload();
        return new BacktestResult.Predicted(
                outcome.run().id(),
                rate.median(),
                rate.p10(),
                rate.p90(),
                outcome.prediction().memory().peak().gib(),
                outcome.prediction().fits(),
                outcome.run().tokensPerGpuSecond(),
                outcome.error(),
                workload.model().isMixture()
                        ? "Mixture of experts"
                        : workload.trainsAdapters() ? "LoRA and QLoRA" : "Dense");
    }

    private static List<BacktestResult.Group> groups(Backtest backtest) {
        List<BacktestResult.Group> groups = new ArrayList<>();
        BiConsumer<String, Optional<BacktestResult.Accuracy>> add =
                (name, found) -> found.ifPresent(accuracy -> groups.add(new BacktestResult.Group(name, accuracy)));
        add.accept("All", backtest.accuracy(run -> true));
        add.accept(
                "Tuned stacks",
                backtest.accuracy(run -> run.workload().software().isTuned()));
        add.accept(
                "Untuned stacks",
                backtest.accuracy(run -> !run.workload().software().isTuned()));
        add.accept("Dense, 16-bit", backtest.accuracy(Backtest::isDense16Bit));
        add.accept("FP8", backtest.accuracy(run -> run.workload().precision() == Workload.Precision.FP8));
        add.accept(
                "Mixture of experts",
                backtest.accuracy(run -> run.workload().model().isMixture()));
        add.accept("LoRA and QLoRA", backtest.accuracy(run -> run.workload().trainsAdapters()));
        add.accept("On EFA", backtest.accuracy(run -> run.machine().instance().fabric() == Fabric.EFA));
        add.accept("Scaled from a smaller run", backtest.anchored());
        return List.copyOf(groups);
    }

    private static List<BacktestResult.Group> sources(Backtest backtest) {
        return backtest.main().stream()
                .collect(Collectors.groupingBy(outcome -> outcome.run().source(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_SOURCES)
                .map(Map.Entry::getKey)
                .sorted()
                .flatMap(source -> backtest
                        .accuracy(run -> run.source().equals(source))
                        .map(accuracy -> new BacktestResult.Group(source, accuracy))
                        .stream())
                .toList();
    }

    private static List<BacktestResult.Fitted> fitted(Fit fit) {
        List<BacktestResult.Fitted> rows = new ArrayList<>(List.of(fitted(Optional.empty(), fit.all())));
        fit.leftOut().forEach((source, constants) -> rows.add(fitted(Optional.of(source), constants)));
        return List.copyOf(rows);
    }

    private static BacktestResult.Fitted fitted(Optional<String> leftOut, Constants constants) {
        return new BacktestResult.Fitted(
                leftOut,
                Arrays.stream(Constant.values())
                        .collect(Collectors.toUnmodifiableMap(constant -> constant, constants::get)));
    }
}
