package dev.podplan.engine.internal.simulation;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Watches a job that keeps being interrupted, so that a run with no chance of finishing need not be played out.
 *
 * <p>Say that a job saves every 100 steps, has 50,000 left, and saved 200 in the 10 hours since the first look. Even if
 * that was very bad luck, its true pace is at most 3 × 200 + 14 × 100 = 2,000 steps in 10 hours. It then needs 250 hours
 * or more, so if the run will be stopped in 100, the rest is filled in at the pace seen so far.
 */
final class HopelessRunCheck {
    /** The interruptions between two looks. The first look only takes note of where the job stands. */
    static final int PATIENCE = 128;
    /** The logarithm of odds so long, about a million to one, that a run is given no chance. */
    private static final double HOPELESS = 14;
    /**
     * Where {@code k} saves were seen, a Poisson mean of {@code 3k + 14} or more is ruled out at about those odds. This
     * follows from Chernoff's bound, P(count ≤ k) ≤ exp(k − mean) × (mean / k)^k.
     */
    private static final double BENEFIT_OF_DOUBT = 3;

    private final Timesheet sheet;
    private final KeptWork kept;
    private int interruptions;
    private Timesheet.@Nullable Mark mark;
    private double madeAtMark;

    HopelessRunCheck(Timesheet sheet, KeptWork kept) {
        this.sheet = sheet;
        this.kept = kept;
    }

    void begin() {
        interruptions = 0;
    }

    /** How many more interruptions can pass before one that is due for a look. */
    int slack() {
        return PATIENCE - 1 - interruptions % PATIENCE;
    }

    void pass(int count) {
        interruptions += count;
    }

    /** Counts an interruption, and says whether it is time to judge the job. */
    boolean due() {
        if (++interruptions % PATIENCE != 0) {
            return false;
        }
        if (interruptions == PATIENCE) {
            mark = sheet.mark();
            madeAtMark = kept.made();
        }
        return interruptions > PATIENCE;
    }

    /**
     * Whether the job, which saves every so many steps, has been far too slow to finish before the run is stopped. Steps
     * that were rolled back count in its favour, since a lucky streak would keep them.
     */
    boolean tooSlow(double every) {
        double atBest = BENEFIT_OF_DOUBT * (kept.made() - madeAtMark) + HOPELESS * every;
        return atBest * sheet.secondsLeft() < kept.stepsLeft() * heldSinceMark();
    }

    /** Whether Poisson failures put the saves still needed out of reach, by Chernoff's bound on their count. */
    boolean outOfReach(ClosedForm form, Cadence cadence) {
        double needed = Math.max(1, Math.floor(kept.stepsLeft() / cadence.every()) - 1);
        double steps = needed > 1
                ? cadence.every()
                : Math.min(kept.stepsLeft(), cadence.every() - kept.saved() % cadence.every());
        double likely = sheet.secondsLeft() / form.expected(steps * cadence.step() + cadence.savingTime(1));
        return likely < needed && likely - needed + needed * Math.log(needed / likely) > HOPELESS;
    }

    /** Books the time until the nodes go or the run is stopped, in the proportions seen since the first look. */
    void extrapolateToStop(double closes) {
        Timesheet.Mark from = Objects.requireNonNull(mark);
        if (heldSinceMark() > 0) {
            sheet.repeat(
                    from,
                    Math.min(
                            sheet.secondsLeft() / heldSinceMark(),
                            (closes - sheet.now()) / (sheet.now() - from.now())));
        }
    }

    private double heldSinceMark() {
        return sheet.held() - Objects.requireNonNull(mark).held();
    }
}
