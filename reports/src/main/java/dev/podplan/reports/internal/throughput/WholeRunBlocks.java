package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.result.WholeRunScore;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.Sheet;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;

/** The part of a backtest that sets finished runs beside their forecasts. */
final class WholeRunBlocks {
    private static final List<String> COLUMNS =
            List.of("name", "team", "gpus", "measures", "hours", "p10", "p50", "p90", "ratio", "done_by_p90");

    /** A true P90 holds for nine runs in ten; a few dozen runs cannot tell that from eight. */
    private static final double FEWEST_IN_TIME = 0.8;

    private WholeRunBlocks() {}

    static List<Block> summary(WholeRunScore score, List<BacktestResult.WholeRun> runs) {
        double inTime = score.doneByP90().share().orElseThrow();
        return List.of(
                new Block.Lead(
                        "Of " + Format.count(score.count(), "finished run") + " by "
                                + Format.count(score.teams(), "team")
                                + ", " + score.doneByP90().hits() + " (" + Format.percent(inTime) + ") "
                                + (score.doneByP90().hits() == 1 ? "was" : "were") + " done by the P90.",
                        inTime >= FEWEST_IN_TIME),
                new Block.Paragraph("Each is entered as a buyer would enter it, and forecast "
                        + (score.leftOut() ? "by fits that never saw its team." : "as simulate would.")),
                new Block.Facts(List.of(
                        new Block.Fact("Real / P50", Format.fixed(score.medianRatio(), 2) + " at the median"),
                        new Block.Fact("P90 / P50", Format.fixed(score.medianWidth(), 2) + " at the median"),
                        new Block.Fact(
                                "By team",
                                Format.percent(score.teamsDoneByP90()) + " done by the P90, with one vote a team"),
                        new Block.Fact(
                                "Before the P10",
                                Format.count(score.doneBeforeP10().hits(), "run")),
                        new Block.Fact(
                                "Field factor",
                                range(score.fieldFactor()) + ", "
                                        + (score.leftOut() ? fittedTo(score.fieldFactor()) : "the default")))),
                new Block.Table(
                        List.of("Run", "Team", ">GPUs", ">Real hours", ">P10", ">P50", ">P90", ">Real / P50", ""),
                        runs.stream().map(WholeRunBlocks::row).toList()));
    }

    static Chart plot(List<BacktestResult.WholeRun> runs) {
        List<Chart.Series> series = new ArrayList<>();
        for (boolean inTime : List.of(true, false)) {
            List<Chart.Point> points = runs.stream()
                    .filter(run -> run.doneByP90() == inTime)
                    .map(run -> new Chart.Point(
                            run.p50(), run.hours(), run.name() + ": " + Format.fixed(run.ratio(), 2) + " × the P50"))
                    .toList();
            if (!points.isEmpty()) {
                series.add(new Chart.Series(inTime ? "Done by the P90" : "Later", Chart.Mark.DOTS, points));
            }
        }
        DoubleSummaryStatistics span =
                runs.stream().mapToDouble(BacktestResult.WholeRun::p50).summaryStatistics();
        series.add(new Chart.Series(
                "Exact",
                Chart.Mark.LINE,
                Stream.of(span.getMin(), span.getMax())
                        .map(hours -> new Chart.Point(hours, hours, "real = P50"))
                        .toList()));
        return new Chart.Plot(
                "Real hours against the forecast",
                new Chart.Axis("Forecast hours, P50", Chart.Scale.LOG, Format::compact),
                new Chart.Axis("Real hours", Chart.Scale.LOG, Format::compact),
                series,
                List.of());
    }

    static Sheet sheet(List<BacktestResult.WholeRun> runs) {
        return Sheet.of(
                "whole-runs",
                COLUMNS,
                runs,
                run -> List.of(
                        run.name(),
                        run.team(),
                        run.gpus(),
                        run.measures(),
                        run.hours(),
                        run.p10(),
                        run.p50(),
                        run.p90(),
                        run.ratio(),
                        run.doneByP90()));
    }

    /** A fitted factor as the entry of the catalog's defaults. */
    static String catalogEntry(WholeRunScore.Factor factor, LocalDate asOf) {
        return "jobs.field_factor:\n  value: " + range(factor) + "\n  estimated: true\n  as_of: " + asOf
                + "\n  source: " + fittedTo(factor) + "\n";
    }

    private static List<String> row(BacktestResult.WholeRun run) {
        return List.of(
                run.name(),
                run.team(),
                Format.count(run.gpus()),
                Format.number(run.hours()),
                Format.number(run.p10()),
                Format.number(run.p50()),
                Format.number(run.p90()),
                Format.fixed(run.ratio(), 2),
                run.doneByP90() ? "" : "late");
    }

    private static String range(WholeRunScore.Factor factor) {
        return Format.fixed(factor.p10(), 2) + ".." + Format.fixed(factor.p90(), 2);
    }

    private static String fittedTo(WholeRunScore.Factor factor) {
        return "fitted to " + Format.count(factor.fittedRuns(), "finished run") + " of "
                + Format.count(factor.fittedTeams(), "team");
    }
}
