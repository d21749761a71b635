package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The sums over one batch of runs. */
final class Tally {
    private static final CostLine[] COST_LINES = CostLine.values();
    private static final HourLine[] HOUR_LINES = HourLine.values();
    private static final double ROUNDING = 1e-6;

    private enum Sum {
        INTERRUPTIONS,
        ON_TIME,
        ON_TIME_RESERVED_ALONE,
        ASKED_FOR_ON_DEMAND,
        WITHIN_BUDGET,
        WITHIN_RESERVATION,
        STOPPED,
        RESERVED_USED,
        DONE_AT_CUTOFF,
        OVERRUN_NODE_HOURS,
        JOB_NODE_HOURS,
        UNRESERVED_NODE_HOURS
    }

    private final RunModel model;
    private final Moments cost = new Moments();
    private final Moments payable = new Moments();
    private final Moments hours = new Moments();
    private final double[] costLines = new double[COST_LINES.length];
    private final double[] lineSeconds = new double[HOUR_LINES.length];
    private final double[] sums = new double[Sum.values().length];

    private final Optional<JobTally> jobs;

    Tally(RunModel model) {
        this.model = model;
        this.jobs = model.queue().map(queue -> new JobTally(model, queue));
    }

    void add(Run run, double[] bill, double total, double atDrawnRate) {
        Timesheet sheet = run.sheet();
        cost.add(total);
        payable.add(atDrawnRate);
        hours.add(sheet.now() / Seconds.HOUR);
        addAll(costLines, bill);
        sheet.addTo(lineSeconds);
        add(Sum.INTERRUPTIONS, sheet.interruptions());
        NodeTime nodeTime = run.nodeTime();
        double served = model.served(nodeTime.askedForOnDemand(), run.withinReservation());
        boolean onTime = run.finished() && sheet.now() <= model.deadlineSeconds() + ROUNDING;
        add(Sum.ON_TIME, !onTime ? 0 : Double.isFinite(model.deadlineSeconds()) ? served : 1);
        add(Sum.ON_TIME_RESERVED_ALONE, onTime && nodeTime.reservedAlone() ? 1 : 0);
        add(Sum.ASKED_FOR_ON_DEMAND, nodeTime.askedForOnDemand() ? 1 : 0);
        // A run that finds none spends no more for that, so the budget is judged on it unless none are allowed at all.
        Money budget = model.budget();
        boolean within = (budget.isLocal() ? atDrawnRate : total) <= budget.usd() + ROUNDING;
        add(Sum.WITHIN_BUDGET, within && (served > 0 || Double.isInfinite(budget.usd())) ? 1 : 0);
        add(Sum.STOPPED, run.finished() ? 0 : 1);
        add(Sum.RESERVED_USED, nodeTime.reservedSecondsUsed() / Seconds.HOUR);
        add(Sum.JOB_NODE_HOURS, run.ledger().nodeSeconds() / Seconds.HOUR);
        add(Sum.UNRESERVED_NODE_HOURS, nodeTime.unreservedNodeSeconds() / Seconds.HOUR);
        if (jobs.isPresent()) {
            jobs.get().add(run.ledger());
        }
        if (run.withinReservation()) {
            add(Sum.WITHIN_RESERVATION, 1);
        } else {
            add(Sum.DONE_AT_CUTOFF, run.doneAtCutoff());
            add(Sum.OVERRUN_NODE_HOURS, nodeTime.overrunNodeSeconds() / Seconds.HOUR);
        }
    }

    void add(Tally other) {
        cost.add(other.cost);
        payable.add(other.payable);
        hours.add(other.hours);
        addAll(costLines, other.costLines);
        addAll(lineSeconds, other.lineSeconds);
        addAll(sums, other.sums);
        jobs.ifPresent(each -> each.add(other.jobs.orElseThrow()));
    }

    Outcome outcome(
            int runs, double[] costSamples, double[] payableSamples, double[] hourSamples, double[] overdueSamples) {
        Map<CostLine, Double> costs = new EnumMap<>(CostLine.class);
        for (CostLine line : COST_LINES) {
            if (costLines[line.ordinal()] != 0) {
                costs.put(line, costLines[line.ordinal()] / runs);
            }
        }
        Map<HourLine, Double> times = new EnumMap<>(HourLine.class);
        for (HourLine line : HOUR_LINES) {
            double mean = lineSeconds[line.ordinal()] / Seconds.HOUR / runs;
            if (line != HourLine.IDLE || jobs.isPresent()) {
                times.put(line, line == HourLine.FIELD_FACTOR ? mean : Math.max(0, mean));
            }
        }
        return new Outcome(
                runs,
                new Spread(cost.mean(), cost.stdError(), costSamples),
                new Spread(payable.mean(), payable.stdError(), payableSamples),
                new Spread(hours.mean(), hours.stdError(), hourSamples),
                costs,
                times,
                sum(Sum.INTERRUPTIONS) / runs,
                sum(Sum.ON_TIME) / runs,
                sum(Sum.WITHIN_BUDGET) / runs,
                sum(Sum.WITHIN_RESERVATION) / runs,
                sum(Sum.STOPPED) / runs,
                new Outcome.OnDemand(
                        sum(Sum.ASKED_FOR_ON_DEMAND) / runs,
                        model.onDemandChance(),
                        sum(Sum.ON_TIME_RESERVED_ALONE) / runs),
                reserved(runs),
                new Outcome.Jobs(
                        sum(Sum.JOB_NODE_HOURS) / runs,
                        sum(Sum.UNRESERVED_NODE_HOURS) / runs,
                        jobs.map(each -> each.outcomes(runs)).orElse(List.of()),
                        overdueSamples));
    }

    private Outcome.Reserved reserved(int runs) {
        double usable = 0;
        for (Window window : model.timeline()) {
            usable += window.reserved() > 0 ? (window.closes() - window.opens()) / Seconds.HOUR : 0;
        }
        if (usable == 0) {
            return new Outcome.Reserved(0, 0, 0, 0);
        }
        double overran = Math.max(1, runs - sum(Sum.WITHIN_RESERVATION));
        double used = sum(Sum.RESERVED_USED) / runs;
        return new Outcome.Reserved(
                used,
                Math.max(0, usable - used),
                sum(Sum.DONE_AT_CUTOFF) / overran,
                sum(Sum.OVERRUN_NODE_HOURS)
                        / overran
                        * model.tariff()
                                .hourly()
                                .getOrDefault(CostLine.ON_DEMAND, Money.ZERO)
                                .usd());
    }

    private void add(Sum sum, double value) {
        sums[sum.ordinal()] += value;
    }

    private double sum(Sum sum) {
        return sums[sum.ordinal()];
    }

    static void addAll(double[] totals, double[] values) {
        for (int i = 0; i < totals.length; i++) {
            totals[i] += values[i];
        }
    }
}
