package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.backtest.Backtest;
import dev.podplan.engine.internal.backtest.MeasuredRun;
import dev.podplan.engine.internal.backtest.Outcome;
import dev.podplan.engine.internal.backtest.Score;
import dev.podplan.engine.internal.backtest.WholeRun;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.hardware.Fabric;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Version;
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
import java.util.stream.IntStream;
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
                    predictions());
        }
        Score score = all.get().score();
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Lead(
                "On " + Format.count(score.count(), "run") + " the median error is " + percent(score.median())
                        + ", and nine in ten are within " + percent(score.p90()) + ".",
                true));
        blocks.add(new Block.Paragraph(basis()));
        blocks.add(accuracyTable("Runs", groups()));
        blocks.add(new Block.Facts(checks()));
        if (!peers.isEmpty()) {
            blocks.add(new Block.Table(
                    List.of("Other tools", ">Runs", ">Median", ">P90", ">podplan's median", ">P90"),
                    peers.stream()
                            .map(peer -> List.of(
                                    peer.name(),
                                    Format.count(peer.theirs().count()),
                                    percent(peer.theirs().median()),
                                    percent(peer.theirs().p90()),
                                    percent(peer.ours().median()),
                                    percent(peer.ours().p90())))
                            .toList()));
        }
        return blocks;
    }

    @Override
    public List<Block> page() {
        List<Block> blocks = new ArrayList<>(summary());
        Map<String, Backtest.Accuracy> sources = sources();
        if (!sources.isEmpty()) {
            blocks.add(new Block.Figure(plot()));
            blocks.add(new Block.Heading("By source"));
            blocks.add(accuracyTable("Source", sources));
        }
        if (!wholeRuns.isEmpty()) {
            blocks.add(new Block.Heading("Whole runs"));
            blocks.add(
                    new Block.Paragraph(
                            "Published GPU-hours beside those of steady training in podplan's best layout. Published hours also hold restarts, evaluation and later phases, and most GPU counts and batches are assumed."));
            blocks.add(new Block.Table(
                    List.of("Run", ">GPUs", ">Published", ">Predicted", ">Published / predicted"),
                    wholeRuns.stream()
                            .map(run -> List.of(
                                    run.name(),
                                    Format.count(run.gpus()),
                                    Format.compact(run.publishedGpuHours()),
                                    Format.compact(run.predictedGpuHours()),
                                    Format.fixed(run.publishedGpuHours() / run.predictedGpuHours(), 2)))
                            .toList()));
        }
        return blocks;
    }

    @Override
    public JsonObject json() {
        return new JsonObject()
                .put("version", Version.FORMAT)
                .put("left_out", backtest.leftOut())
                .put("seen_in_fit", backtest.seenInFit())
                .put("all", backtest.accuracy(run -> true).map(BacktestReport::json))
                .put("dense_16_bit", backtest.accuracy(Backtest::isDense16Bit).map(BacktestReport::json))
                .put(
                        "sources",
                        sources().entrySet().stream()
                                .map(source -> new JsonObject()
                                        .put("source", source.getKey())
                                        .putAll(json(source.getValue())))
                                .toList())
                .put("peak_memory", backtest.memory().map(BacktestReport::json))
                .put("said_to_fit", backtest.saidToFit().share())
                .put("said_not_to_fit", backtest.saidNotToFit().share())
                .put("layout_regret", backtest.layoutRegret().map(BacktestReport::json))
                .put("anchored", backtest.anchored().map(BacktestReport::json))
                .put("flat_scaling", backtest.flatScaling().map(BacktestReport::json))
                .put(
                        "peers",
                        peers.stream()
                                .map(peer -> new JsonObject()
                                        .put("name", peer.name())
                                        .put("theirs", json(peer.theirs()))
                                        .put("ours", json(peer.ours())))
                                .toList())
                .put(
                        "whole_runs",
                        wholeRuns.stream()
                                .map(run -> new JsonObject()
                                        .put("name", run.name())
                                        .put("gpus", run.gpus())
                                        .put("published_gpu_hours", run.publishedGpuHours())
                                        .put("predicted_gpu_hours", run.predictedGpuHours()))
                                .toList())
                .put(
                        "runs",
                        runs().rows().stream()
                                .map(row -> {
                                    JsonObject run = new JsonObject();
                                    IntStream.range(0, row.size())
                                            .forEach(i -> run.put(
                                                    COLUMNS.get(i), row.get(i).equals("") ? null : row.get(i)));
                                    return run;
                                })
                                .toList());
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
        return backtest.accuracy(run -> true).isEmpty() ? Map.of() : Map.of("accuracy.svg", Svg.render(plot()));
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
                                    .map(Cells::of)
                                    .toList();
                        })
                        .toList());
    }

    private Block predictions() {
        return new Block.Table(
                List.of("Run", ">Tokens/s per GPU", ">P10", ">P90", ">Peak GiB", "Fits"),
                backtest.main().stream()
                        .map(outcome -> {
                            Uncertain rate = outcome.tokensPerGpuSecond();
                            return List.of(
                                    outcome.run().id(),
                                    Format.number(rate.median()),
                                    Format.number(rate.p10()),
                                    Format.number(rate.p90()),
                                    Format.fixed(
                                            outcome.prediction().memory().peak().gib(), 1),
                                    outcome.prediction().fits() ? "yes" : "no");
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

    private List<Block.Fact> checks() {
        List<Block.Fact> facts = new ArrayList<>();
        backtest.memory()
                .ifPresent(score -> facts.add(new Block.Fact(
                        "Peak memory",
                        "median error " + percent(score.median()) + " on " + Format.count(score.count(), "run"))));
        facts.add(new Block.Fact("Said to fit", of(backtest.saidToFit()) + " that ran"));
        if (backtest.saidNotToFit().of() > 0) {
            facts.add(new Block.Fact("Said not to fit", of(backtest.saidNotToFit()) + " that ran out of memory"));
        }
        backtest.layoutRegret()
                .ifPresent(score -> facts.add(new Block.Fact(
                        "Best layout",
                        "the one predicted fastest is " + percent(score.median())
                                + " slower than the fastest (median of " + Format.count(score.count(), "sweep")
                                + "; P90 " + percent(score.p90()) + ")")));
        backtest.flatScaling()
                .ifPresent(score -> facts.add(new Block.Fact(
                        "Flat scaling",
                        "assuming the smaller run's speed per GPU misses by " + percent(score.median()))));
        return facts;
    }

    private Chart plot() {
        List<Chart.Series> series = new ArrayList<>();
        Map<String, List<Chart.Point>> kinds = new TreeMap<>();
        for (Outcome outcome : backtest.main()) {
            Workload workload = outcome.run().workload();
            String kind = workload.model().isMixture()
                    ? "Mixture of experts"
                    : workload.trainsAdapters() ? "LoRA and QLoRA" : "Dense";
            outcome.run()
                    .tokensPerGpuSecond()
                    .ifPresent(measured -> kinds.computeIfAbsent(kind, name -> new ArrayList<>())
                            .add(new Chart.Point(
                                    measured,
                                    outcome.prediction().tokensPerGpuSecond(),
                                    outcome.run().id() + ": "
                                            + signed(outcome.error().orElseThrow()))));
        }
        kinds.forEach((kind, points) -> series.add(new Chart.Series(kind, Chart.Mark.DOTS, points)));
        double[] measured = kinds.values().stream()
                .flatMap(List::stream)
                .mapToDouble(Chart.Point::x)
                .sorted()
                .toArray();
        series.add(new Chart.Series(
                "Exact",
                Chart.Mark.LINE,
                Stream.of(measured[0], measured[measured.length - 1])
                        .map(rate -> new Chart.Point(rate, rate, "predicted = measured"))
                        .toList()));
        return new Chart.Plot(
                "Predicted against measured",
                new Chart.Axis("Measured tokens/s per GPU", Chart.Scale.LOG, Format::compact),
                new Chart.Axis("Predicted tokens/s per GPU", Chart.Scale.LOG, Format::compact),
                series,
                List.of());
    }

    private static Block accuracyTable(String heading, Map<String, Backtest.Accuracy> rows) {
        return new Block.Table(
                List.of(heading, ">Count", ">Median error", ">P90", ">Bias", ">In P10 to P90"),
                rows.entrySet().stream()
                        .map(row -> {
                            Score score = row.getValue().score();
                            return List.of(
                                    row.getKey(),
                                    Format.count(score.count()),
                                    percent(score.median()),
                                    percent(score.p90()),
                                    signed(score.bias()),
                                    percent(row.getValue().covered().share().orElseThrow()));
                        })
                        .toList());
    }

    private static JsonObject json(Backtest.Accuracy accuracy) {
        return json(accuracy.score()).put("coverage", accuracy.covered().share());
    }

    private static JsonObject json(Score score) {
        return new JsonObject()
                .put("count", score.count())
                .put("median", score.median())
                .put("p90", score.p90())
                .put("bias", score.bias());
    }

    private static String of(Backtest.Count count) {
        return percent(count.share().orElse(0.0)) + " of the " + Format.count(count.of());
    }

    private static String signed(double share) {
        return (share >= 0.0005 ? "+" : "") + percent(share);
    }

    private static String percent(double share) {
        return Format.fixed(100 * share, 1) + "%";
    }
}
