package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.storage.CheckpointMode;

/** Plays a training job from one interruption to the next: the simulator's inner loop. */
final class Trainer {
    /** How often a job that keeps failing is asked whether it can still finish. */
    private static final int PATIENCE = 256;
    /** The logarithm of odds so long, about a million to one, that a run is not played out. */
    private static final double HOPELESS = 14;

    private final Timesheet sheet;
    private final Drawn drawn;
    private final Faults faults;
    private final Repairs repairs;
    private final Luck memory;
    private final Luck spikes;
    private final Behaviour behaviour;
    private final Cadence cadence = new Cadence();

    private double firstStep;
    private double steps;
    /** The step that the job resumes from. It is ahead of {@code durable} while a copy in memory is newer. */
    private double saved;

    private double durable;
    private double trainedBefore;
    private int attempts;
    private double untilSpike;

    private double stepSeconds;
    private double durableEvery;
    private boolean tiered;
    private double coldStart;
    private double warmStart;
    /** The step time of an elastic job that lacks a replica; 0 where it cannot run without one. */
    private double shortStepSeconds;

    private double shortUntil;

    Trainer(Behaviour behaviour, Timesheet sheet, Drawn drawn, Faults faults, Repairs repairs, Draws draws) {
        this.behaviour = behaviour;
        this.sheet = sheet;
        this.drawn = drawn;
        this.faults = faults;
        this.repairs = repairs;
        this.memory = new Luck(draws, Draws.Source.MEMORY);
        this.spikes = new Luck(draws, Draws.Source.SPIKES);
    }

    void begin(int run) {
        memory.begin(run);
        spikes.begin(run);
        untilSpike = nextSpike();
    }

    void take(Stage.Train job) {
        firstStep = (double) job.stepsDone();
        steps = (double) job.steps();
        saved = firstStep;
        durable = firstStep;
        trainedBefore = sheet.seconds(HourLine.TRAINING);
        attempts = 0;
    }

    /** Works out the times of a pace from this run's draws; {@code stepJob} is the job whose score sets the step. */
    void setPace(Pace pace, int job, int stepJob) {
        Saves saves = pace.saves();
        double speed = (1 - drawn.get(Input.STRAGGLERS)) * (1 - drawn.get(Input.REPLICA_COST));
        stepSeconds = drawn.get(pace.stepSeconds(), stepJob, Drawn.JobSlot.STEP) / speed;
        double write = drawn.get(saves.writeSeconds(), job, Drawn.JobSlot.STORAGE);
        double blocked = drawn.get(saves.blockedSeconds(), job, Drawn.JobSlot.STALL);
        double slowdown = Math.min(1, drawn.get(saves.background().slowdown(), job, Drawn.JobSlot.SLOWDOWN));
        double lag = saves.lag(write, slowdown);
        tiered = saves.mode() == CheckpointMode.TIERED;
        durableEvery = (double) saves.durableEvery();
        cadence.set(stepSeconds, saves.every(), saves.stall(write, blocked, slowdown), tiered ? 0 : lag, lag);
        coldStart = drawn.get(Input.RESTART) + drawn.get(saves.loadSeconds(), job, Drawn.JobSlot.STORAGE);
        warmStart = behaviour.recovery() == Recovery.CHECKPOINTLESS
                ? drawn.get(Input.FAST_RESTART)
                : drawn.get(Input.RESTART) + blocked;
        int left = pace.nodes() - pace.replicaNodes();
        shortStepSeconds = behaviour.recovery() == Recovery.ELASTIC && left > 0 ? stepSeconds * pace.nodes() / left : 0;
        shortUntil = 0;
        faults.expose(pace.nodes());
    }

    /** The job's seconds at this pace if nothing fails. */
    double calmSeconds() {
        cadence.resume(firstStep);
        return coldStart + cadence.timeTo(steps);
    }

    double trainingSeconds() {
        return (steps - firstStep) * stepSeconds;
    }

    double finalSaveSeconds() {
        return cadence.finalSave();
    }

    double stepsDone() {
        return durable;
    }

    /**
     * Trains until the job is done, and says whether it is.
     *
     * @param cutoff when the nodes go, known ahead, so that the job stops and saves in time
     * @param killed when the nodes go without such warning
     * @param stopped when the run is given up
     * @param running whether the job needs no first start
     */
    boolean train(double cutoff, double killed, double stopped, boolean running) {
        double gone = Math.min(killed, stopped);
        double limit = Math.min(cutoff, gone);
        double start = running ? 0 : coldStart;
        HourLine startLine = HourLine.STARTING;
        for (int tries = 1; sheet.now() < limit; tries++) {
            double now = sheet.now();
            boolean shortHanded = now < shortUntil;
            if (shortStepSeconds > 0) {
                cadence.setStep(shortHanded ? shortStepSeconds : stepSeconds);
            }
            cadence.resume(saved);
            double begin = now + start;
            double stopBy = shortHanded ? Math.min(cutoff, shortUntil) : cutoff;
            double target =
                    stopBy == Double.POSITIVE_INFINITY ? steps : Math.min(steps, cadence.lastStepBy(stopBy - begin));
            if (target >= saved && target > durable) {
                double end = begin + cadence.timeTo(target);
                double failure = faults.next(now);
                double hit = Math.min(failure, Math.min(now + untilSpike, gone));
                sheet.spendUntil(startLine, Math.min(begin, hit));
                startLine = HourLine.RECOVERY;
                if (hit < end) {
                    start = interrupt(now, begin, hit, target, hit == failure, gone, limit);
                    if (tries % PATIENCE == 0 && hopeless(stopped)) {
                        flounder(limit);
                    }
                    continue;
                }
                complete(target, end);
                faults.survive(end - now);
                untilSpike -= end - now;
                if (target == steps) {
                    return true;
                }
            }
            if (stopBy == cutoff) {
                break;
            }
            sheet.spendUntil(HourLine.RECOVERY, Math.min(shortUntil, limit));
            start = coldStart;
        }
        fallBackTo(durable);
        return false;
    }

    private void complete(double target, double end) {
        double saves = cadence.savesBefore(target) + 1;
        credit(target);
        sheet.spendUntil(HourLine.SAVING, end, saves);
        durable = target;
    }

    /** Books the stretch that was cut short and the downtime after it, and returns what the next start takes. */
    private double interrupt(
            double from, double begin, double hit, double target, boolean failed, double gone, double limit) {
        boolean replicated = behaviour.recovery() == Recovery.CHECKPOINTLESS;
        double reached = saved;
        if (hit > begin) {
            double saves = cadence.savesBy(hit - begin, target);
            double lastSaved = cadence.stepAfter(saves);
            double onStorage = lastSaved;
            if (tiered) {
                onStorage = cadence.stepAfter(cadence.savesBy(hit - begin - cadence.finalLag(), target));
                onStorage = Math.floor(onStorage / durableEvery) * durableEvery;
            }
            durable = onStorage > saved ? onStorage : durable;
            reached = replicated || !failed ? Math.min(target, cadence.stepAt(hit - begin)) : lastSaved;
            credit(replicated ? reached : lastSaved);
            sheet.spendUntil(HourLine.SAVING, sheet.now() + cadence.savingTime(saves), saves);
            sheet.spendUntil(HourLine.LOST_WORK, hit);
        }
        untilSpike -= hit - from;
        if (failed) {
            return recover(hit, limit, tiered || replicated);
        }
        faults.survive(hit - from);
        if (hit == gone) {
            sheet.spendUntil(HourLine.LOST_WORK, gone);
        } else {
            rollBack(reached, hit, limit);
        }
        return coldStart;
    }

    private double recover(double failedAt, double limit, boolean inMemory) {
        faults.strike();
        sheet.interrupt(1);
        double noticed = repairs.noticed(failedAt);
        double whole = repairs.whole(noticed);
        if (shortStepSeconds > 0) {
            shortUntil = Math.max(shortUntil, whole);
        }
        sheet.spendUntil(HourLine.RECOVERY, Math.min(limit, shortStepSeconds > 0 ? noticed : whole));
        countAttempt(limit);
        if (inMemory && !memory.happens(drawn.get(Input.MEMORY_LOSS))) {
            return warmStart;
        }
        fallBackTo(durable);
        return coldStart;
    }

    /** A job that has used up its attempts gives its nodes back until someone submits it again. */
    void countAttempt(double limit) {
        if (++attempts == behaviour.attempts()) {
            attempts = 0;
            sheet.spendUntil(HourLine.WAITING, Math.min(limit, sheet.now() + drawn.get(Input.RESUBMIT)));
        }
    }

    /** After a loss spike the job goes back to a checkpoint from well before it. */
    private void rollBack(double spikeStep, double at, double limit) {
        sheet.interrupt(1);
        double sound = Math.floor((spikeStep - drawn.get(Input.ROLLBACK_STEPS)) / durableEvery) * durableEvery;
        durable = Math.max(firstStep, Math.min(durable, sound));
        fallBackTo(durable);
        untilSpike = nextSpike();
        sheet.spendUntil(HourLine.RECOVERY, Math.min(limit, repairs.attended(at + drawn.get(Input.DETECT))));
    }

    private double nextSpike() {
        double every = drawn.get(Input.ROLLBACK_EVERY);
        return every == 0 ? Double.POSITIVE_INFINITY : every * spikes.exponential();
    }

    /** Books the steps up to this one. What a missing replica adds to them counts as recovery. */
    private void credit(double step) {
        sheet.spend(HourLine.TRAINING, (step - saved) * stepSeconds);
        if (cadence.step() != stepSeconds) {
            sheet.spend(HourLine.RECOVERY, (step - saved) * (cadence.step() - stepSeconds));
        }
        saved = step;
    }

    private void fallBackTo(double step) {
        if (step < saved) {
            sheet.forfeit((sheet.seconds(HourLine.TRAINING) - trainedBefore) * ((saved - step) / (saved - firstStep)));
            saved = step;
        }
    }

    /** Whether the saves still needed are out of reach before the run is stopped, by Chernoff's bound on their count. */
    private boolean hopeless(double stopped) {
        if (faults.poissonHazard() == 0 || behaviour.recovery() == Recovery.CHECKPOINTLESS) {
            return false;
        }
        double interval = Math.min(cadence.every(), steps - saved);
        double needed = Math.max(1, Math.floor((steps - saved) / cadence.every()) - 1);
        double work = (needed == 1
                        ? Math.min(interval, Math.ceil((saved + 1) / cadence.every()) * cadence.every() - saved)
                        : interval)
                * stepSeconds;
        ClosedForm form =
                new ClosedForm(faults.poissonHazard(), tiered ? Math.min(warmStart, coldStart) : coldStart, 0);
        double likely = (stopped - sheet.now()) / form.expected(work + cadence.savingTime(1));
        return likely < needed && likely - needed + needed * Math.log(needed / likely) > HOPELESS;
    }

    /** Goes on failing until the limit as it has so far, without playing each failure. */
    private void flounder(double limit) {
        double lost = sheet.seconds(HourLine.LOST_WORK);
        double wasted = lost + sheet.seconds(HourLine.RECOVERY);
        double rest = limit - sheet.now();
        sheet.interrupt(sheet.interruptions() * rest / wasted);
        sheet.spend(HourLine.LOST_WORK, rest * lost / wasted);
        sheet.spendUntil(HourLine.RECOVERY, limit);
    }
}
