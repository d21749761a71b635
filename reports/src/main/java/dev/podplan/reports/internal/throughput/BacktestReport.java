package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.result.ErrorScore;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Versioned;
import dev.podplan.reports.internal.html.Svg;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How wrong the throughput model is on measured runs. A refit's constants are dated {@code today}. */
public record BacktestReport(BacktestResult backtest, LocalDate today) implements Report {
    private static final List<String> COLUMNS =
            List.of("id", "predicted", "p10", "p90", "peak_mem_gib", "fits", "measured", "error");

    @Override
    public String title() {
        return "Accuracy of the throughput model";
    }

    @Override
    public List<Block> summary() {
        Optional<BacktestResult.Accuracy> all = backtest.all();
        if (all.isEmpty()) {
            return List.of(
                    new Block.Lead(
                            "Predicted " + Format.count(backtest.runs().size(), "run")
                                    + "; none has a measurement to compare with.",
                            true),
                    BacktestBlocks.predictions(backtest));
        }
        ErrorScore score = all.get().score();
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Lead(
                "On " + Format.count(score.count(), "run") + " the median error is "
                        + BacktestBlocks.percent(score.median()) + ", and nine in ten are within "
                        + BacktestBlocks.percent(score.p90()) + ".",
                true));
        blocks.add(new Block.Paragraph(basis()));
        blocks.add(BacktestBlocks.accuracy("Runs", backtest.groups()));
        blocks.add(new Block.Facts(BacktestBlocks.checks(backtest)));
        if (!backtest.peers().isEmpty()) {
            blocks.add(BacktestBlocks.peers(backtest.peers()));
        }
        return blocks;
    }

    @Override
    public List<Block> page() {
        List<Block> blocks = new ArrayList<>(summary());
        List<BacktestResult.Group> sources = backtest.sources();
        if (!sources.isEmpty()) {
            blocks.add(new Block.Figure(BacktestBlocks.plot(backtest)));
            blocks.add(new Block.Heading("By source"));
            blocks.add(BacktestBlocks.accuracy("Source", sources));
        }
        if (!backtest.wholeRuns().isEmpty()) {
            blocks.add(new Block.Heading("Whole runs"));
            blocks.add(
                    new Block.Paragraph(
                            "Published GPU-hours beside those of steady training in podplan's best layout. Published hours also hold restarts, evaluation and later phases, and most GPU counts and batches are assumed."));
            blocks.add(BacktestBlocks.wholeRuns(backtest.wholeRuns()));
        }
        return blocks;
    }

    @Override
    public Versioned json() {
        return Versioned.of(backtest);
    }

    @Override
    public List<Sheet> sheets() {
        return backtest.fitted().isEmpty() ? List.of(runs()) : List.of(runs(), FitSheet.of(backtest.fitted(), today));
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
        return backtest.all().isEmpty() ? Map.of() : Map.of("accuracy.svg", Svg.render(BacktestBlocks.plot(backtest)));
    }

    private String basis() {
        return backtest.leftOut()
                ? "These are left-out figures: each run is predicted by constants fitted without any run of its source."
                : "Predicted by the constants that estimate and plan use.";
    }

    private Sheet runs() {
        return Sheet.of(
                "backtest",
                COLUMNS,
                backtest.runs(),
                run -> List.of(
                        run.id(),
                        run.predicted(),
                        run.p10(),
                        run.p90(),
                        run.peakMemGib(),
                        run.fits(),
                        run.measured(),
                        run.error()));
    }
}
