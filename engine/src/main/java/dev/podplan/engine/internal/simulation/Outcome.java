package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.units.Percentiles;
import java.util.List;
import java.util.Map;

/**
 * What many runs of one plan came to. Lines are means, and add up to the mean of their total; the chances are shares of
 * all runs.
 *
 * @param payable the cost at the exchange rate that each run drew, in dollars of the median rate
 * @param costLines in dollars, without those that are zero in every run
 * @param stopped the share of runs that were given up
 */
public record Outcome(
        int runs,
        Spread costUsd,
        Spread payable,
        Spread hours,
        Map<CostLine, Double> costLines,
        Map<HourLine, Double> hourLines,
        double interruptions,
        double onTime,
        double withinBudget,
        double withinReservation,
        double stopped,
        OnDemand onDemand,
        Reserved reserved,
        Jobs jobs) {

    /** What a dollar of credit counts for when plans are ranked. */
    private static final double WORTH_OF_CREDIT = 0.01;
    /**
     * What the jobs held, on average.
     *
     * @param unreservedNodeHours the on-demand and spot node-hours paid for, with or without a job
     * @param each for the copies of a programme, in the order of its queue
     * @param overdueSamples by run, the seconds by which the latest job missed its own deadline; none where no job has one
     */
    public record Jobs(double nodeHours, double unreservedNodeHours, List<OfJob> each, double[] overdueSamples) {
        /** Below 0 where all jobs are on time in this share of runs. */
        public double overdueAt(double share) {
            return overdueSamples.length == 0 ? Double.NEGATIVE_INFINITY : Percentiles.of(overdueSamples, 100 * share);
        }
    }

    /**
     * One copy of a programme.
     *
     * @param onTime the share of runs in which it meets both its own deadline and the scenario's
     * @param withinReservation the share in which it is done by the last cut-off
     */
    public record OfJob(double nodeHours, double onTime, double withinReservation) {}

    /**
     * How far the runs lean on on-demand nodes.
     *
     * @param needed the share of runs that ask for some
     * @param chance that they are to be had
     * @param onTimeWithout the share of runs that meet the deadline on reserved nodes alone
     */
    public record OnDemand(double needed, double chance, double onTimeWithout) {
        /** The share of runs that need them and get none. */
        public double stranded() {
            return needed * (1 - chance);
        }
    }

    /**
     * For a purchase with on-demand nodes before or beside its reservations. Its runs all use those, so what would
     * happen without them is taken from runs of the reservations alone.
     */
    public Outcome givenWithoutOnDemand(Outcome reservedAlone, boolean deadline) {
        double without = reservedAlone.onDemand.onTimeWithout;
        double rescued = deadline ? (1 - onDemand.chance) * Math.max(0, without - onDemand.onTimeWithout) : 0;
        return new Outcome(
                runs,
                costUsd,
                payable,
                hours,
                costLines,
                hourLines,
                interruptions,
                Math.min(1, onTime + rescued),
                withinBudget,
                withinReservation,
                stopped,
                new OnDemand(onDemand.needed, onDemand.chance, without),
                reserved,
                jobs);
    }

    /**
     * How a reservation was used; all zero without one.
     *
     * @param unusedHours usable hours in which no job ran, on average
     * @param doneAtCutoff the share of the training done at the last cut-off, on average over the runs that overran
     * @param overrunUsd what on-demand nodes cost those runs after that cut-off, on average
     */
    public record Reserved(double usedHours, double unusedHours, double doneAtCutoff, double overrunUsd) {}

    /** The share of runs that meet the deadline without asking for on-demand nodes. */
    public double onTimeUnaided() {
        // A run that is under way on on-demand nodes has them, and asks for none.
        return onDemand.needed == 0 ? onTime : onDemand.onTimeWithout;
    }

    /**
     * What plans are ranked by: the mean that the payer owes. The credits that are used count a little too, so that of two
     * plans which credits pay for in full, the one that uses fewer wins.
     */
    public double rankedCost() {
        return costUsd.mean() - WORTH_OF_CREDIT * cost(CostLine.CREDITS);
    }

    public double cost(CostLine line) {
        return costLines.getOrDefault(line, 0.0);
    }

    public double hours(HourLine line) {
        return hourLines.getOrDefault(line, 0.0);
    }

    /** Training hours over the hours not spent waiting. A field factor below 1 takes from the training hours. */
    public double goodput() {
        double held = hours.mean() - hours(HourLine.WAITING);
        return held > 0 ? (hours(HourLine.TRAINING) + Math.min(0, hours(HourLine.FIELD_FACTOR))) / held : 0;
    }
}
