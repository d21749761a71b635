package dev.podplan.api;

import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.reports.internal.plan.PlanReport;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** A plan and what it comes to. */
public final class Result extends Answer {
    private final Figures figures;

    Result(PlanResult result, Supplier<PlanResult> withPage, List<Path> inputs) {
        super(new PlanReport(result), () -> new PlanReport(withPage.get()), inputs);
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

    /** The fees for reservations at AWS's list price or quote, before any discount and tax. */
    public double upfrontUsd() {
        return figures.purchase().upfrontUsd();
    }

    /** What is paid before the run and not refunded: those fees after any discount, with their tax. */
    public double nonRefundableUsd() {
        return figures.purchase().fee().taxed().usd();
    }

    /** The whole bill, the fees included. */
    public Spread costUsd() {
        return Spread.of(figures.costUsd());
    }

    /** From the scenario's start until the last job is done. */
    public Spread hours() {
        return Spread.of(figures.hours());
    }

    public Instant finishP50() {
        return figures.finish().p50();
    }

    public Instant finishP90() {
        return figures.finish().p90();
    }

    /** The probability of meeting the deadline. */
    public double onTime() {
        return figures.onTime();
    }

    /** The probability of staying within the budget. */
    public double withinBudget() {
        return figures.withinBudget();
    }
}
