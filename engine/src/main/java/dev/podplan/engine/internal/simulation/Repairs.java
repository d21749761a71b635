package dev.podplan.engine.internal.simulation;

import org.jspecify.annotations.Nullable;

/** How long a failure keeps a job down. */
final class Repairs {
    private final Drawn drawn;
    private final Luck hangs;
    private final Luck replacements;
    private final @Nullable WeeklyHours workingHours;
    private final Spares spares;

    private final int attempts;

    private int attemptsUsed;

    // This run's draws, kept here because every failure reads them.
    private double hangShare;
    private double hangDelay;
    private double detect;
    private double response;
    private double replaceShare;
    private double replace;

    /** Whether every failure of this run takes the same time to put right. */
    private boolean steady;

    private double steadyDowntime;

    Repairs(RunModel model, Drawn drawn, Spares spares, Draws draws) {
        this.drawn = drawn;
        this.hangs = Luck.ofJobs(model, draws, Luck.Source.HANGS);
        this.replacements = Luck.ofJobs(model, draws, Luck.Source.REPLACEMENTS);
        this.workingHours = model.policy().workingHours().orElse(null);
        this.spares = spares;
        this.attempts = model.policy().attempts();
    }

    void begin() {
        hangShare = drawn.get(Assumption.HANG_SHARE);
        detect = drawn.get(Assumption.DETECT);
        hangDelay = drawn.get(Assumption.HANG_TIMEOUT) - detect;
        response = drawn.get(Assumption.RESPONSE);
        replaceShare = drawn.get(Assumption.REPLACE_SHARE);
        replace = drawn.get(Assumption.REPLACE) + drawn.get(Assumption.HEALTH_CHECK);
        steady = hangShare == 0 && workingHours == null && (replaceShare == 0 || (replaceShare == 1 && spares.none()));
        steadyDowntime = detect + response + replaceShare * replace;
    }

    /** Each job has attempts and luck of its own. */
    void beginJob(int run, int job) {
        hangs.begin(run, job);
        replacements.begin(run, job);
        attemptsUsed = 0;
    }

    /** Uses up an attempt. After its last, a job gives its nodes back until someone submits it again. */
    boolean outOfAttempts() {
        if (attempts == 0 || ++attemptsUsed < attempts) {
            return false;
        }
        attemptsUsed = 0;
        return true;
    }

    /** When a job that failed at this moment has all its nodes again. */
    double resumes(double failedAt) {
        return steady ? failedAt + steadyDowntime : whole(noticed(failedAt));
    }

    /** When the failure has been detected and, where it takes a person, seen to. */
    double noticed(double failedAt) {
        return attended(failedAt + (detect + hangs.times(hangShare) * hangDelay));
    }

    double attended(double detectedAt) {
        return (workingHours == null ? detectedAt : workingHours.next(detectedAt)) + response;
    }

    /** When the job has all its nodes again. */
    double whole(double noticedAt) {
        if (spares.none()) {
            return noticedAt + replacements.times(replaceShare) * replace;
        }
        return replacements.happens(replaceShare)
                ? spares.whole(noticedAt, drawn.get(Assumption.SWAP), replace)
                : noticedAt;
    }
}
