package dev.podplan.api;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.Distribution;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.files.OutputFolder;
import dev.podplan.reports.internal.files.WriteFailedException;
import dev.podplan.reports.internal.plan.PlanReport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** A plan and what it comes to. It is immutable, and threads may share it. */
public final class Result {
    private final SearchResult found;
    private final PlanResult result;
    private final Figures figures;

    Result(SearchResult found, Planner planner) {
        this.found = found;
        this.result = Analyst.result(found, Set.of(), List.of(), planner);
        this.figures = result.chosen();
    }

    /** False where this is only the closest plan, and should not be bought as it is. */
    public boolean meetsLimits() {
        return figures.meetsLimits();
    }

    public String region() {
        return figures.plan().region();
    }

    public String instance() {
        return figures.plan().instance();
    }

    /** The working nodes; spares come on top. */
    public int nodes() {
        return figures.plan().nodes();
    }

    public int spares() {
        return figures.plan().spares();
    }

    /** For people to read, such as {@code 12-day plan + on-demand tail}. */
    public String purchase() {
        return figures.purchase().description();
    }

    /** The fees paid before the run, which are not refunded. */
    public double upfrontUsd() {
        return figures.purchase().upfrontUsd();
    }

    /** The whole bill, the fees included. */
    public Spread costUsd() {
        return spread(figures.costUsd());
    }

    /** From the scenario's start until the last job is done. */
    public Spread hours() {
        return spread(figures.hours());
    }

    public Instant finishP50() {
        return figures.after(figures.hours().p50());
    }

    public Instant finishP90() {
        return figures.after(figures.hours().p90());
    }

    /** The probability of meeting the deadline. */
    public double onTime() {
        return figures.onTime();
    }

    /** The probability of staying within the budget. */
    public double withinBudget() {
        return figures.withinBudget();
    }

    /** What to know before acting on the plan. */
    public List<String> warnings() {
        return result.warnings().stream().map(Warning::message).toList();
    }

    /** The whole result, as {@code --format json} prints it. */
    public String json() {
        return Json.write(new PlanReport(result).json());
    }

    /** Writes what {@code --out} does, and returns the files. If it fails, earlier files are left whole. */
    public List<Path> writeReport(Path folder) throws IOException {
        try {
            return fromReport(new OutputFolder(folder)::write).stream()
                    .map(folder::resolve)
                    .toList();
        } catch (WriteFailedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    static Workers everyCore() {
        return new Workers(Runtime.getRuntime().availableProcessors());
    }

    /** A report runs further simulations, so it gets threads that end with it. */
    private <T> T fromReport(Function<Report, T> use) {
        try (Workers workers = everyCore()) {
            return use.apply(
                    new PlanReport(Analyst.result(found, Set.of(Analysis.PAGE), List.of(), new Planner(workers))));
        }
    }

    private static Spread spread(Distribution<?> summary) {
        return new Spread(summary.mean(), summary.stdError(), summary.p10(), summary.p50(), summary.p90());
    }
}
