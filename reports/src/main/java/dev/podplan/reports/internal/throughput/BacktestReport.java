package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.backtest.Backtest;
import dev.podplan.engine.internal.backtest.MeasuredRun;
import dev.podplan.engine.internal.backtest.Score;
import dev.podplan.engine.internal.backtest.WholeRun;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Fabric;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.html.Svg;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How wrong the throughput model is on measured runs.
 *
 * @param fitted the sheet of refitted constants, if there was a refit
 */
public record BacktestReport(
        Backtest backtest, List<Backtest.Peer> peers, List<WholeRun> wholeRuns, Optional<Sheet> fitted)
        implements Report {
    private static final List<String> COLUMNS =
            List.of("id", "predicted", "p10", "p90", "peak_mem_gib", "fits", "measured", "error");
    private static final int MOST_SOURCES_SHOWN = 30;

    @Override
    public String title() {
        return "Accuracy of the throughput model";
    }

    @Override
    public List<Block> summary() {
        Optional<Backtest.Accuracy> all = backtest.accuracy(run -> true);
        if (all.isEmpty()) {
            return List.of(
                    new Block.Lead(
                            "Predicted " + Format.count(backtest.main().size(), "run")
                                    + "; none has a measurement to compare with.",
                            true),
                    BacktestBlocks.predictions(backtest));
        }
        Score score = all.get().score();
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Lead(
                "On " + Format.count(score.count(), "run") + " the median error is "
                        + BacktestBlocks.percent(score.median()) + ", and nine in ten are within "
                        + BacktestBlocks.percent(score.p90()) + ".",
                true));
        blocks.add(new Block.Paragraph(basis()));
        blocks.add(BacktestBlocks.accuracy("Runs", groups()));
        blocks.add(new Block.Facts(BacktestBlocks.checks(backtest)));
        if (!peers.isEmpty()) {
            blocks.add(BacktestBlocks.peers(peers));
        }
        return blocks;
    }

    @Override
    public List<Block> page() {
        List<Block> blocks = new ArrayList<>(summary());
        Map<String, Backtest.Accuracy> sources = sources();
        if (!sources.isEmpty()) {
            blocks.add(new Block.Figure(BacktestBlocks.plot(backtest)));
            blocks.add(new Block.Heading("By source"));
            blocks.add(BacktestBlocks.accuracy("Source", sources));
        }
        if (!wholeRuns.isEmpty()) {
            blocks.add(new Block.Heading("Whole runs"));
            blocks.add(
                    new Block.Paragraph(
                            "Published GPU-hours beside those of steady training in podplan's best layout. Published hours also hold restarts, evaluation and later phases, and most GPU counts and batches are assumed."));
            blocks.add(BacktestBlocks.wholeRuns(wholeRuns));
        }
        return blocks;
    }

    @Override
    public JsonObject json() {
        return BacktestJson.of(this, sources(), runs());
    }

    @Override
    public List<Sheet> sheets() {
        return Stream.concat(Stream.of(runs()), fitted.stream()).toList();
    }

    @Override
    public List<Warning> warnings() {
        return backtest.seenInFit() == 0
                ? List.of()
                : List.of(
                        new Warning(
                                "seen-in-fit",
                                "The model was fitted to the sources of " + Format.count(backtest.seenInFit(), "run")
                                        + " here, which flatters their errors. Add --leave-out to predict each without its source."));
    }

    @Override
    public Map<String, String> files() {
        return backtest.accuracy(run -> true).isEmpty()
                ? Map.of()
                : Map.of("accuracy.svg", Svg.render(BacktestBlocks.plot(backtest)));
    }

    private String basis() {
        return backtest.leftOut()
                ? "These are left-out figures: each run is predicted by constants fitted without any run of its source."
                : "Predicted by the constants that estimate and plan use.";
    }

    private Sheet runs() {
        return new Sheet(
                "backtest",
                COLUMNS,
                backtest.main().stream()
                        .map(outcome -> {
                            Uncertain rate = outcome.tokensPerGpuSecond();
                            return Stream.<Object>of(
                                            outcome.run().id(),
                                            rate.median(),
                                            rate.p10(),
                                            rate.p90(),
                                            outcome.prediction().memory().peak().gib(),
                                            outcome.prediction().fits(),
                                            outcome.run().tokensPerGpuSecond(),
                                            outcome.error())
                                    .toList();
                        })
                        .toList());
    }

    private Map<String, Backtest.Accuracy> groups() {
        Map<String, Backtest.Accuracy> groups = new LinkedHashMap<>();
        BiConsumer<String, Predicate<MeasuredRun>> add =
                (name, chosen) -> backtest.accuracy(chosen).ifPresent(accuracy -> groups.put(name, accuracy));
        add.accept("All", run -> true);
        add.accept("Dense, 16-bit", Backtest::isDense16Bit);
        add.accept("FP8", run -> run.workload().precision() == Workload.Precision.FP8);
        add.accept("Mixture of experts", run -> run.workload().model().isMixture());
        add.accept("LoRA and QLoRA", run -> run.workload().trainsAdapters());
        add.accept("On EFA", run -> run.machine().instance().fabric() == Fabric.EFA);
        backtest.anchored().ifPresent(accuracy -> groups.put("Scaled from a smaller run", accuracy));
        return groups;
    }

    /** The sources with the most runs, by name. */
    private Map<String, Backtest.Accuracy> sources() {
        Map<String, Backtest.Accuracy> sources = new TreeMap<>();
        backtest.main().stream()
                .collect(Collectors.groupingBy(outcome -> outcome.run().source(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_SOURCES_SHOWN)
                .map(Map.Entry::getKey)
                .forEach(source -> backtest.accuracy(run -> run.source().equals(source))
                        .ifPresent(accuracy -> sources.put(source, accuracy)));
        return sources;
    }
}
