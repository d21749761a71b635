package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.result.HourLine;

/**
 * The commonest stretch of a run, in a tight loop: a job that restarts from a regular save on storage, fails, and does
 * so again, far from its last step and from any cut-off. It plays the same failures as {@link Trainer} would, but sums
 * their time in registers and books it once.
 */
final class RestartFastPath {
    private final Timesheet sheet;
    private final Faults faults;
    private final Repairs repairs;
    private final KeptWork kept;
    private final Cadence cadence;

    RestartFastPath(Timesheet sheet, Faults faults, Repairs repairs, KeptWork kept, Cadence cadence) {
        this.sheet = sheet;
        this.faults = faults;
        this.repairs = repairs;
        this.kept = kept;
        this.cadence = cadence;
    }

    /** Plays at most this many failures, each after a start of this length, and returns how many it played. */
    int play(double start, double limit, int most) {
        cadence.resume(kept.saved());
        if (!cadence.resumesAtASave()) {
            return 0;
        }
        double savesAhead = cadence.savesBefore(kept.last());
        double clearUntil = limit - start - cadence.longestStop();
        double beforeFirstPeriod = start + cadence.beforeFirstPeriod();
        double now = sheet.now();
        double saves = 0;
        double saving = 0;
        double recovery = 0;
        int failures = 0;
        for (; failures < most; failures++) {
            double exposed = faults.gap(now);
            double failure = now + exposed;
            double made = cadence.periodsIn(exposed - beforeFirstPeriod);
            if (failure >= clearUntil || saves + made >= savesAhead) {
                break;
            }
            faults.strike();
            double resumes = Timesheet.earlier(repairs.resumes(failure), limit);
            saves += made;
            saving += cadence.savingTime(made);
            recovery += Timesheet.earlier(start, exposed) + (resumes - failure);
            now = resumes;
        }
        kept.store(cadence.stepAfter(saves));
        sheet.spend(HourLine.SAVING, saving);
        sheet.spend(HourLine.RECOVERY, recovery);
        sheet.spendUntil(HourLine.LOST_WORK, now);
        sheet.interrupt(failures);
        return failures;
    }
}
