package dev.podplan.cli.internal;

import dev.podplan.engine.internal.backtest.Backtest;
import dev.podplan.engine.internal.backtest.Fit;
import dev.podplan.engine.internal.backtest.RunTables;
import dev.podplan.engine.internal.backtest.Scorecard;
import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.reports.internal.throughput.BacktestReport;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.runs.PublishedRuns;
import dev.podplan.scenarios.internal.runs.RunsReader;
import dev.podplan.scenarios.internal.workload.FittedConstants;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
        name = "backtest",
        description = "Shows how wrong the throughput model is on measured runs.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  podplan backtest",
            "  podplan backtest my-runs.csv --format csv",
            "  podplan backtest --refit --out refit"
        })
final class BacktestCommand implements Callable<Integer> {
    /** A refit takes about a second for each source and each thousand runs. */
    private static final int MOST_SOURCES = 50;

    private static final int MOST_RUNS = 5000;

    @ParentCommand
    private Podplan podplan;

    @Parameters(
            arity = "0..1",
            paramLabel = "RUNS.csv",
            description = "Your own runs. Without it: the published ones, each predicted without its source.")
    private @Nullable Path file;

    @Option(names = "--leave-out", description = "Predict each of your runs by constants fitted without its source.")
    private boolean leaveOut;

    @Option(
            names = "--refit",
            description =
                    "Fit the constants afresh, to the published runs and yours; --out writes them as fitted.csv. Implies --leave-out.")
    private boolean refit;

    @Mixin
    private OutputOptions output;

    @Override
    public Integer call() {
        Surroundings surroundings = podplan.surroundings();
        RunTables tables = file == null ? PublishedRuns.tables() : RunTables.of(RunsReader.read(file));
        if (refit && (tables.sources().size() > MOST_SOURCES || tables.main().size() > MOST_RUNS)) {
            throw new BadInputException(
                    new Location(String.valueOf(file), 0),
                    "",
                    "is past the limit for --refit of " + MOST_SOURCES + " sources and " + MOST_RUNS
                            + " runs. Merge sources, or keep fewer runs.");
        }
        Fit fit = refit
                ? Fit.to(file == null ? tables : PublishedRuns.with(tables.main()), FittedConstants.priors())
                : FittedConstants.fit();
        Backtest backtest = Backtest.of(tables, fit, file == null || leaveOut || refit);
        List<BacktestResult.Peer> peers = file != null
                ? List.of()
                : PublishedRuns.peers().entrySet().stream()
                        .flatMap(tool -> backtest.against(tool.getKey(), tool.getValue()).stream())
                        .toList();
        BacktestResult result = Scorecard.of(
                backtest,
                peers,
                file == null ? PublishedRuns.wholeRuns() : List.of(),
                refit ? Optional.of(fit) : Optional.empty());
        output.deliver(new BacktestReport(result, surroundings.today()), surroundings);
        return ExitCode.DONE;
    }
}
