package dev.podplan.reports.internal.throughput;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.result.ErrorScore;
import dev.podplan.engine.internal.result.WholeRunScore;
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
import java.util.TreeMap;

/** How wrong podplan is on finished runs, and then on measured throughput. What a refit writes is dated {@code today}. */
public record BacktestReport(BacktestResult backtest, List<Warning> ofTable, boolean refit, LocalDate today)
        implements Report {
    private static final List<String> COLUMNS =
            List.of("id", "predicted", "p10", "p90", "peak_mem_gib", "fits", "measured", "error");

    @Override
    public String title() {
        return "Accuracy of podplan's forecasts";
    }

    @Override
    public List<Block> summary() {
        return blocks(false);
    }

    @Override
    public List<Block> page() {
        return blocks(true);
    }

    private List<Block> blocks(boolean page) {
        List<Block> blocks = new ArrayList<>();
        backtest.wholeRunScore().ifPresent(score -> {
            blocks.addAll(WholeRunBlocks.summary(score, backtest.wholeRuns()));
            if (page) {
                blocks.add(new Block.Figure(WholeRunBlocks.plot(backtest.wholeRuns())));
            }
        });
        if (backtest.runs().isEmpty()) {
            return blocks.isEmpty() ? List.of(new Block.Lead("None of the runs could be forecast.", false)) : blocks;
        }
        if (!blocks.isEmpty()) {
            blocks.add(new Block.Heading("Steady throughput"));
        }
        blocks.addAll(throughput());
        if (page && !backtest.sources().isEmpty()) {
            blocks.add(new Block.Figure(BacktestBlocks.plot(backtest)));
            blocks.add(new Block.Heading("By source"));
            blocks.add(BacktestBlocks.accuracy("Source", backtest.sources()));
        }
        return blocks;
    }

    private List<Block> throughput() {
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
    public Versioned json() {
        return Versioned.of(new Document(backtest, warnings()));
    }

    private record Document(@JsonUnwrapped BacktestResult result, List<Warning> warnings) {}

    @Override
    public List<Sheet> sheets() {
        List<Sheet> sheets = new ArrayList<>();
        if (!backtest.runs().isEmpty()) {
            sheets.add(runs());
        }
        if (sheets.isEmpty() || !backtest.wholeRuns().isEmpty()) {
            sheets.add(WholeRunBlocks.sheet(backtest.wholeRuns()));
        }
        if (!backtest.fitted().isEmpty()) {
            sheets.add(FitSheet.of(backtest.fitted(), today));
        }
        return sheets;
    }

    @Override
    public List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>(ofTable);
        warnings.addAll(backtest.warnings());
        int seenTeams = backtest.wholeRunScore().map(WholeRunScore::seenInFit).orElse(0);
        if (seenTeams > 0) {
            warnings.add(
                    new Warning(
                            "seen-in-fit",
                            "The field factor was fitted to the teams of " + Format.count(seenTeams, "run")
                                    + " here, which flatters their forecasts. Add --leave-out to forecast each without its team."));
        }
        if (backtest.seenInFit() > 0) {
            warnings.add(
                    new Warning(
                            "seen-in-fit",
                            "The model was fitted to the sources of " + Format.count(backtest.seenInFit(), "run")
                                    + " here, which flatters their errors. Add --leave-out to predict each without its source."));
        }
        return warnings;
    }

    @Override
    public Map<String, String> files() {
        Map<String, String> files = new TreeMap<>();
        backtest.all().ifPresent(measured -> files.put("accuracy.svg", Svg.render(BacktestBlocks.plot(backtest))));
        backtest.wholeRunScore()
                .filter(score -> refit)
                .ifPresent(score ->
                        files.put("field-factor.yaml", WholeRunBlocks.catalogEntry(score.fieldFactor(), today)));
        return files;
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
