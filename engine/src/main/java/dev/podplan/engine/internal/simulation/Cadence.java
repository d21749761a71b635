package dev.podplan.engine.internal.simulation;

/**
 * The arithmetic of steps and saves between two interruptions, which lets a run cross any quiet stretch at once. Steps
 * are whole numbers held in doubles, and times are seconds from the beginning of the stretch.
 *
 * <p>Save {@code k} is of step {@code first + k * every}. Its stall begins at {@code firstAt + k * period}, and it can
 * be resumed from once the stall and the lag have passed.
 */
final class Cadence {
    /** A save that ends this close to a limit is on time, whatever the rounding. */
    private static final double SLACK_SECONDS = 1e-6;

    private double step;
    private double every;
    private double perEvery;
    private double stall;
    private double lag;
    private double finalLag;
    /** How long a save waits for the write before it. */
    private double queueing;

    private double period;
    private double perPeriod;

    private double from;
    private double first;
    private double firstAt;
    private double firstDurable;

    /**
     * Sets the pace.
     *
     * @param lagSeconds of each save along the way; the next waits for it
     * @param finalLagSeconds of the save at which the job stops
     */
    void set(double stepSeconds, long everySteps, double stallSeconds, double lagSeconds, double finalLagSeconds) {
        every = (double) everySteps;
        perEvery = 1 / every;
        stall = stallSeconds;
        lag = lagSeconds;
        finalLag = finalLagSeconds;
        setStep(stepSeconds);
    }

    void setStep(double stepSeconds) {
        step = stepSeconds;
        queueing = Math.max(0, lag - every * step);
        period = stall + every * step + queueing;
        perPeriod = 1 / period;
    }

    /** Begins a stretch after this step. */
    void resume(double fromStep) {
        from = fromStep;
        first = (intervalsIn(from) + 1) * every;
        firstAt = (first - from) * step;
        firstDurable = firstAt + stall + lag;
    }

    /** Whether the stretch begins with a whole interval, as it does after a regular save. */
    boolean resumesAtASave() {
        return first - from == every;
    }

    /** No job begins to stop for a cut-off earlier than this before it. */
    double longestStop() {
        return 2 * period + finalSave();
    }

    double step() {
        return step;
    }

    double every() {
        return every;
    }

    /** From the end of a step until its save is durable. */
    double finalSave() {
        return stall + finalLag;
    }

    double finalLag() {
        return finalLag;
    }

    /** When the save of this step is durable, if the job stops there. */
    double timeTo(double target) {
        double before = savesBefore(target);
        if (before == 0) {
            return (target - from) * step + stall + finalLag;
        }
        double lastAt = firstAt + (before - 1) * period;
        return lastAt + stall + Math.max((target - stepAfter(before)) * step, lag) + stall + finalLag;
    }

    /** The last step whose save can be durable by then; less than the first if not even a save fits. */
    double lastStepBy(double seconds) {
        double latest = seconds - stall - finalLag + SLACK_SECONDS;
        if (latest < firstAt) {
            return from + Math.floor(latest / step);
        }
        double saves = (double) (long) ((latest - firstAt) * perPeriod);
        double rest = latest - firstAt - saves * period - stall;
        return first + saves * every + (rest < lag ? 0 : Math.min(every - 1, Math.floor(rest / step)));
    }

    /** The saves along the way to this step, its own left out. */
    double savesBefore(double target) {
        return target > first ? intervalsIn(target - first - 1) + 1 : 0;
    }

    /** From this moment on, one more save can be resumed from after each whole period. */
    double beforeFirstPeriod() {
        return firstDurable - period;
    }

    double periodsIn(double seconds) {
        // Only a failure during the start gives less than 0. That is rare, so a branch beats Math.max.
        return seconds < 0 ? 0 : Math.floor(seconds * perPeriod);
    }

    /** The saves that can be resumed from by then, on the way to the target. */
    double savesBy(double seconds, double target) {
        double saves = seconds < firstDurable ? 0 : periodsIn(seconds - firstDurable) + 1;
        return stepAfter(saves) < target ? saves : savesBefore(target);
    }

    /** The step that the last of this many saves holds. */
    double stepAfter(double saves) {
        return saves == 0 ? from : first + (saves - 1) * every;
    }

    /** The time that this many saves cost, waits for an earlier write included. */
    double savingTime(double saves) {
        return queueing == 0 ? saves * stall : saves * stall + Math.max(0, saves - 1) * queueing;
    }

    /** The last step completed by then, saved or not. */
    double stepAt(double seconds) {
        if (seconds < firstAt) {
            return from + Math.floor(seconds / step);
        }
        double saves = Math.floor((seconds - firstAt) * perPeriod);
        double rest = seconds - firstAt - saves * period - stall;
        return first + saves * every + Math.max(0, Math.min(every, Math.floor(rest / step)));
    }

    /** The whole save intervals in some steps. The half step absorbs the rounding of a product in place of a division. */
    // Here and in lastStepBy the value is never negative, so a cast rounds down. The quick compiler makes it cheaper
    // than floor.
    private double intervalsIn(double steps) {
        return (double) (long) ((steps + 0.5) * perEvery);
    }
}
