package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.result.HourLine;

/** How far a training job has come, and how much of that would outlive its nodes. Steps are whole numbers. */
final class KeptWork {
    private final Timesheet sheet;

    private double first;
    private double last;

    /** The job's last step, while {@link #last} is the one at which it will be abandoned; otherwise 0. */
    private double lastAfterStartingOver;

    private double saved;
    private double durable;
    private double made;

    private double stepSeconds;
    /** The step from which the present pace has held, and the training time of the steps up to it. */
    private double paceFrom;

    private double earlierSeconds;

    KeptWork(Timesheet sheet) {
        this.sheet = sheet;
    }

    /** {@code abandonedAt} is the step at which the job starts over, or 0 where it does not. */
    void take(Stage.Train job, long abandonedAt) {
        begin((double) job.stepsDone(), (double) (abandonedAt > 0 ? abandonedAt : job.steps()));
        lastAfterStartingOver = abandonedAt > 0 ? (double) job.steps() : 0;
        made = 0;
    }

    /** At the last step, says whether the job now starts over. If so, all its training so far is lost. */
    boolean startsOver() {
        if (lastAfterStartingOver == 0) {
            return false;
        }
        goBackTo(first);
        begin(0, lastAfterStartingOver);
        lastAfterStartingOver = 0;
        return true;
    }

    private void begin(double from, double to) {
        first = from;
        last = to;
        saved = first;
        durable = first;
        paceFrom = first;
        earlierSeconds = 0;
    }

    void setStep(double seconds) {
        earlierSeconds += (saved - paceFrom) * stepSeconds;
        paceFrom = saved;
        stepSeconds = seconds;
    }

    double last() {
        return last;
    }

    /** The step that the job resumes from. It is ahead of {@link #durable} while a copy in memory is newer. */
    double saved() {
        return saved;
    }

    /** The last step on storage. */
    double durable() {
        return durable;
    }

    /** All the steps that were ever saved, those that were later given up included. */
    double made() {
        return made;
    }

    double stepsLeft() {
        return last - saved;
    }

    /** Books the steps up to this one, of which those up to {@code onStorage} are durable. */
    void advance(double step, double onStorage) {
        sheet.spend(HourLine.TRAINING, (step - saved) * stepSeconds);
        made += step - saved;
        if (onStorage > saved) {
            durable = onStorage;
        }
        saved = step;
    }

    /** Books the steps up to this one, whose save is durable. */
    void store(double step) {
        advance(step, step);
        durable = step;
    }

    /** The copy in memory is gone. */
    void forget() {
        if (durable < saved) {
            goBackTo(durable);
        }
    }

    /** Gives up all that came after this step. Steps made at earlier paces are taken back at their mean time. */
    void goBackTo(double step) {
        durable = Math.max(first, Math.min(durable, step));
        sheet.forfeit((saved - Math.max(durable, paceFrom)) * stepSeconds);
        if (durable < paceFrom) {
            double lost = earlierSeconds * ((paceFrom - durable) / (paceFrom - first));
            sheet.forfeit(lost);
            earlierSeconds -= lost;
            paceFrom = durable;
        }
        saved = durable;
    }
}
