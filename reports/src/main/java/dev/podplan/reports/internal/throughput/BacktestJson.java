package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.backtest.Backtest;
import dev.podplan.engine.internal.backtest.Score;
import dev.podplan.reports.internal.document.JsonObject;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Version;
import java.util.Map;
import java.util.stream.IntStream;

/** A backtest as JSON. */
final class BacktestJson {
    private BacktestJson() {}

    static JsonObject of(BacktestReport report, Map<String, Backtest.Accuracy> sources, Sheet runs) {
        Backtest backtest = report.backtest();
        return new JsonObject()
                .put("version", Version.FORMAT)
                .put("left_out", backtest.leftOut())
                .put("seen_in_fit", backtest.seenInFit())
                .put("all", backtest.accuracy(run -> true).map(BacktestJson::json))
                .put("dense_16_bit", backtest.accuracy(Backtest::isDense16Bit).map(BacktestJson::json))
                .put(
                        "sources",
                        sources.entrySet().stream()
                                .map(source -> new JsonObject()
                                        .put("source", source.getKey())
                                        .putAll(json(source.getValue())))
                                .toList())
                .put("peak_memory", backtest.memory().map(BacktestJson::json))
                .put("said_to_fit", backtest.saidToFit().share())
                .put("said_not_to_fit", backtest.saidNotToFit().share())
                .put("layout_regret", backtest.layoutRegret().map(BacktestJson::json))
                .put("anchored", backtest.anchored().map(BacktestJson::json))
                .put("flat_scaling", backtest.flatScaling().map(BacktestJson::json))
                .put(
                        "peers",
                        report.peers().stream()
                                .map(peer -> new JsonObject()
                                        .put("name", peer.name())
                                        .put("theirs", json(peer.theirs()))
                                        .put("ours", json(peer.ours())))
                                .toList())
                .put(
                        "whole_runs",
                        report.wholeRuns().stream()
                                .map(run -> new JsonObject()
                                        .put("name", run.name())
                                        .put("gpus", run.gpus())
                                        .put("published_gpu_hours", run.publishedGpuHours())
                                        .put("predicted_gpu_hours", run.predictedGpuHours()))
                                .toList())
                .put(
                        "runs",
                        runs.rows().stream()
                                .map(row -> {
                                    JsonObject run = new JsonObject();
                                    IntStream.range(0, row.size())
                                            .forEach(i -> run.put(runs.columns().get(i), row.get(i)));
                                    return run;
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
}
