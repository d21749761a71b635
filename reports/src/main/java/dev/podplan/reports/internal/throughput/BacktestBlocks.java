package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.result.ErrorScore;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The tables and the chart of a backtest of throughput. */
final class BacktestBlocks {
    private BacktestBlocks() {}

    static Block accuracy(String heading, List<BacktestResult.Group> rows) {
        return new Block.Table(
                List.of(heading, ">Count", ">Median error", ">P90", ">Bias", ">In P10 to P90"),
                rows.stream()
                        .map(row -> {
                            ErrorScore score = row.accuracy().score();
                            return List.of(
                                    row.name(),
                                    Format.count(score.count()),
                                    percent(score.median()),
                                    percent(score.p90()),
                                    signed(score.bias()),
                                    percent(row.accuracy().covered().share().orElseThrow()));
                        })
                        .toList());
    }

    static Block predictions(BacktestResult backtest) {
        return new Block.Table(
                List.of("Run", ">Tokens/s per GPU", ">P10", ">P90", ">Peak GiB", "Fits"),
                backtest.runs().stream()
                        .map(run -> List.of(
                                run.id(),
                                Format.number(run.predicted()),
                                Format.number(run.p10()),
                                Format.number(run.p90()),
                                Format.fixed(run.peakMemGib(), 1),
                                run.fits() ? "yes" : "no"))
                        .toList());
    }

    static Block peers(List<BacktestResult.Peer> peers) {
        return new Block.Table(
                List.of("Other tools", ">Runs", ">Median", ">P90", ">podplan's median", ">P90"),
                peers.stream()
                        .map(peer -> List.of(
                                peer.name(),
                                Format.count(peer.theirs().count()),
                                percent(peer.theirs().median()),
                                percent(peer.theirs().p90()),
                                percent(peer.ours().median()),
                                percent(peer.ours().p90())))
                        .toList());
    }

    static List<Block.Fact> checks(BacktestResult backtest) {
        List<Block.Fact> facts = new ArrayList<>();
        backtest.peakMemory()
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

    static Chart plot(BacktestResult backtest) {
        List<Chart.Series> series = new ArrayList<>();
        Map<String, List<Chart.Point>> kinds = new TreeMap<>();
        for (BacktestResult.Predicted run : backtest.runs()) {
            run.measured()
                    .ifPresent(measured -> kinds.computeIfAbsent(run.family(), name -> new ArrayList<>())
                            .add(new Chart.Point(
                                    measured,
                                    run.predicted(),
                                    run.id() + ": " + signed(run.error().orElseThrow()))));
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

    static String percent(double share) {
        return Format.fixed(100 * share, 1) + "%";
    }

    private static String signed(double share) {
        return (share >= 0.0005 ? "+" : "") + percent(share);
    }

    private static String of(BacktestResult.Count count) {
        return percent(count.share().orElse(0.0)) + " of the " + Format.count(count.of());
    }
}
