package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The answer of {@code track}: an approved plan against what has happened.
 *
 * @param finished whether every job is done, so that the forecast is the final cost
 * @param daysBehind how long ago the approved plan's typical run reached this step; negative when ahead, and null where
 *     no step is known
 * @param jobs those that are under way
 * @param billed whether a bill was given. Without one, what is spent is estimated at the approved prices
 * @param spentUsd the bill's lines that belong to this kind of run
 * @param unbilledUsd what is owed by now and on none of the bills, at the approved prices
 * @param plannedUsd what the typical run had cost by now
 * @param lines the same three by line, to date
 * @param forecastUsd at completion, with all that is spent
 * @param overUsd the forecast's mean less the approved plan's
 * @param why parts that add up to the days behind and to the dollars over
 * @param onTime the chance of meeting the deadline; null without one, as the next is without a budget
 * @param missedLimits those that can no longer be met at the plan's confidence
 * @param decisions the next one first
 * @param leftOut the bill's other charges, largest first
 */
public record TrackResult(
        String name,
        Instant asOf,
        Status status,
        boolean finished,
        Optional<Double> daysBehind,
        List<JobProgress> jobs,
        boolean billed,
        double spentUsd,
        double unbilledUsd,
        double plannedUsd,
        List<Line> lines,
        Range forecastUsd,
        double overUsd,
        List<Part> why,
        Figures.Finish finish,
        Optional<Double> onTime,
        Optional<Double> withinBudget,
        boolean meetsLimits,
        List<Limit> missedLimits,
        List<Condition> conditions,
        List<Decision> decisions,
        Approved approved,
        Measured measured,
        List<OtherCharge> leftOut,
        List<Warning> warnings,
        @JsonIgnore Terms terms,
        @JsonIgnore BurnDown burnDown) {

    /** Where a run is both behind and over its budget, it is over budget. */
    public enum Status {
        ON_TRACK,
        BEHIND,
        OVER_BUDGET
    }

    /**
     * One training job.
     *
     * @param plannedSteps where the typical run had come by now
     */
    public record JobProgress(String name, long stepsDone, long plannedSteps, long steps) {}

    /**
     * One line of the bill, to date.
     *
     * @param actualUsd as billed; without a bill, an estimate
     */
    public record Line(CostLine line, double plannedUsd, double actualUsd, double unbilledUsd) {}

    /** A cost over all simulated runs. */
    public record Range(double mean, double p10, double p50, double p90) {}

    /** What makes a run later or dearer than planned. */
    public enum Cause {
        SPEED,
        DOWNTIME,
        /** Stands for both where there is neither a log nor a job history to tell them apart. */
        SPEED_OR_DOWNTIME,
        PRICE,
        UNPLANNED_LINES
    }

    /**
     * One cause's share.
     *
     * @param days to date
     * @param usd at completion
     */
    public record Part(Cause cause, double days, double usd) {}

    /** What there is to decide. */
    public enum Action {
        /** Lengthen the reservation that is held. */
        EXTEND,
        /** Buy a further reservation. */
        RESERVE,
        /** Have on-demand nodes ready for when the reservation ends, or else extend it. */
        GO_ON_DEMAND,
        APPROVE_MORE,
        MOVE_DEADLINE,
        /** Nothing needs buying, and this is the last moment at which to change one's mind. */
        LET_RESERVATION_END,
        DELETE_CLUSTER
    }

    /**
     * Something to decide or to do.
     *
     * @param by the last moment for it
     * @param days of reservation, of on-demand nodes, or by which the deadline must move
     * @param usd what it costs with tax, or how much more than the approved amount is needed
     */
    public record Decision(
            Action action, Instant by, Optional<Integer> nodes, Optional<Double> days, Optional<Double> usd) {}

    /**
     * The figures of the saved result.
     *
     * @param approveUsd the amount that was signed for
     */
    public record Approved(
            Range costUsd, double approveUsd, Figures.Finish finish, Terms.StatedLimits limits, String instance) {}

    /**
     * What the run has shown, for the next plan.
     *
     * @param stepSeconds the steady step in the logs
     * @param fieldFactor the time that training took, over what it would have at the plan's steady step time; null
     *     until a tenth of a job is done
     * @param failureRate per 1000 node-days, from the job history alone
     * @param failureRateRange the same as a scenario writes it, with what was known before
     */
    public record Measured(
            Optional<Double> stepSeconds,
            Optional<Double> fieldFactor,
            Optional<Double> failureRate,
            Optional<String> failureRateRange,
            Optional<Long> nodeFailures,
            Optional<Double> nodeDays) {}

    /**
     * Charges that are not counted as the run's.
     *
     * @param usageType empty for all of a service
     */
    public record OtherCharge(String service, String usageType, Charge.Omission reason, double usd) {}

    /**
     * The data of the charts.
     *
     * @param workLeft the share of the training's node-hours that is still to do now; empty where no step is known
     * @param spending what had been billed by the end of each day
     * @param reservedUntil the end of the last reservation that was approved
     */
    public record BurnDown(
            Instant start,
            List<Planned> planned,
            Optional<Double> workLeft,
            List<Billed> spending,
            Optional<Instant> reservedUntil) {}

    /** The approved plan at one moment: the work left in a fast run (P10), the typical one and a slow one (P90). */
    public record Planned(Instant at, double fast, double typical, double slow, double usd) {}

    public record Billed(Instant at, double usd) {}
}
