package dev.podplan.engine.internal.simulation;

import static dev.podplan.engine.internal.simulation.Timesheet.earlier;

import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.storage.CheckpointMode;

/** Plays a training job from one interruption to the next: the simulator's inner loop. */
final class Trainer {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    private final Timesheet sheet;
    private final Drawn drawn;
    private final Faults faults;
    private final Repairs repairs;
    private final KeptWork kept;
    private final Spikes spikes;
    private final HopelessRunCheck hopelessCheck;
    private final Luck memory;
    private final Cadence cadence = new Cadence();
    private final RestartFastPath fastPath;
    private final boolean restartsFreely;
    private final boolean elastic;
    private final boolean replicated;
    private final boolean replayed;

    private double stepSeconds;
    private double durableEvery;
    private boolean tiered;
    private double coldStart;
    private double warmStart;
    /** The step time of an elastic job that lacks a replica; 0 where it cannot run without one. */
    private double shortStepSeconds;

    private double shortUntil;
    /** Whether the nodes hold the job's state in memory, so that it can start without a load. */
    private boolean warm;

    Trainer(RunModel model, Timesheet sheet, Drawn drawn, Faults faults, Repairs repairs, KeptWork kept, Draws draws) {
        FailurePolicy policy = model.policy();
        this.sheet = sheet;
        this.drawn = drawn;
        this.faults = faults;
        this.repairs = repairs;
        this.kept = kept;
        this.spikes = new Spikes(drawn, Luck.ofJobs(model, draws, Luck.Source.SPIKES));
        this.hopelessCheck = new HopelessRunCheck(sheet, kept);
        this.memory = Luck.ofJobs(model, draws, Luck.Source.MEMORY);
        this.fastPath = new RestartFastPath(sheet, faults, repairs, kept, cadence);
        this.restartsFreely = policy.recovery() == Recovery.RESTART && policy.attempts() == 0;
        this.elastic = policy.recovery() == Recovery.ELASTIC;
        this.replicated = policy.recovery() == Recovery.CHECKPOINTLESS;
        this.replayed = policy.faultTrace().isPresent();
    }

    void beginJob(int run, int job) {
        memory.begin(run, job);
        spikes.begin(run, job);
    }

    /** What a step takes in this run, with all that slows it. */
    static double stepSeconds(Drawn drawn, Pace pace, int job, double fieldFactor) {
        double speed = (1 - drawn.get(Assumption.STRAGGLERS)) * (1 - drawn.get(Assumption.REPLICA_COST));
        return drawn.get(pace.stepSeconds(), job, Drawn.JobSlot.STEP) * fieldFactor / speed;
    }

    /** Works out the times of a pace from this run's draws, and takes it up. */
    void setPace(Pace pace, int job, double fieldFactor) {
        Saves saves = pace.saves();
        stepSeconds = stepSeconds(drawn, pace, job, fieldFactor);
        double write = drawn.get(saves.writeSeconds(), job, Drawn.JobSlot.STORAGE);
        double blocked = drawn.get(saves.blockedSeconds(), job, Drawn.JobSlot.STALL);
        double slowdown = Math.min(1, drawn.get(saves.background().slowdown(), job, Drawn.JobSlot.SLOWDOWN));
        double lag = saves.lag(write, slowdown);
        tiered = saves.mode() == CheckpointMode.TIERED;
        durableEvery = (double) saves.durableEvery();
        cadence.set(stepSeconds, saves.every(), saves.stall(write, blocked, slowdown), tiered ? 0 : lag, lag);
        coldStart = drawn.get(Assumption.RESTART) + drawn.get(saves.loadSeconds(), job, Drawn.JobSlot.STORAGE);
        warmStart = replicated ? drawn.get(Assumption.FAST_RESTART) : drawn.get(Assumption.RESTART) + blocked;
        int left = pace.nodes() - pace.replicaNodes();
        shortStepSeconds = elastic && left > 0 ? stepSeconds * pace.nodes() / left : 0;
        resumePace(pace);
    }

    /** Takes up the pace that was last set, at full size. */
    void resumePace(Pace pace) {
        shortUntil = 0;
        cadence.setStep(stepSeconds);
        kept.setStep(stepSeconds);
        faults.expose(pace.nodes());
    }

    /** The job's seconds at this pace if nothing fails. */
    double calmSeconds() {
        cadence.resume(kept.saved());
        return coldStart + cadence.timeTo(kept.last());
    }

    double stepSeconds() {
        return stepSeconds;
    }

    double finalSaveSeconds() {
        return cadence.finalSave();
    }

    double saveEvery() {
        return cadence.every();
    }

    /**
     * Trains until the job is done, and says whether it is.
     *
     * @param closes when the nodes go
     * @param warned whether the job knows that in time to stop and save
     * @param running whether the job needs no first start
     */
    boolean train(double closes, boolean warned, boolean running) {
        double cutoff = warned ? closes : NEVER;
        double start = running ? 0 : coldStart;
        HourLine startLine = HourLine.STARTING;
        warm = false;
        hopelessCheck.begin();
        boolean plain = restartsFreely && !tiered && drawn.get(Assumption.ROLLBACK_EVERY) == 0 && !sheet.recording();
        for (double limit = sheet.limit(closes); sheet.now() < limit; limit = sheet.limit(closes)) {
            double now = sheet.now();
            double begin = now + start;
            double stopBy = shortStepSeconds > 0 ? resize(now, cutoff) : cutoff;
            cadence.resume(kept.saved());
            double target = stopBy == NEVER ? kept.last() : Math.min(kept.last(), cadence.lastStepBy(stopBy - begin));
            if (target >= kept.saved() && target > kept.durable()) {
                double end = begin + cadence.timeTo(target);
                double failure = faults.next(now);
                double spike = spikes.next(now);
                double hit = earlier(failure, earlier(spike, warned ? sheet.limit(NEVER) : limit));
                sheet.spendUntil(startLine, earlier(begin, hit));
                startLine = HourLine.RECOVERY;
                if (hit < end) {
                    cutShort(begin, hit, target);
                    spikes.survive(hit - now);
                    if (hit == failure) {
                        recover(hit, limit, closes);
                    } else {
                        faults.survive(hit - now);
                        if (hit == spike) {
                            rollBack(Math.min(target, cadence.stepAt(Math.max(0, hit - begin))), hit, limit);
                        }
                    }
                    start = warm ? warmStart : coldStart;
                    if (hopelessCheck.due() && hopeless()) {
                        hopelessCheck.extrapolateToStop(closes);
                    } else if (plain) {
                        hopelessCheck.pass(fastPath.play(start, limit, hopelessCheck.slack()));
                    }
                    continue;
                }
                complete(target, end);
                faults.survive(end - now);
                spikes.survive(end - now);
                if (target == kept.last()) {
                    if (!kept.startsOver()) {
                        return true;
                    }
                    warm = false;
                    start = coldStart;
                    continue;
                }
            }
            if (stopBy == cutoff) {
                break;
            }
            // An elastic job has saved, and starts again at full size once the new node is there.
            sheet.spendUntil(HourLine.RECOVERY, Math.min(shortUntil, limit));
            warm = false;
            kept.forget();
            start = coldStart;
        }
        kept.forget();
        return false;
    }

    /** Sets an elastic job's step to the nodes that it has now, and returns when it must next have saved. */
    private double resize(double now, double cutoff) {
        boolean shortHanded = now < shortUntil;
        cadence.setStep(shortHanded ? shortStepSeconds : stepSeconds);
        return shortHanded ? Math.min(cutoff, shortUntil) : cutoff;
    }

    private void complete(double target, double end) {
        double steps = target - kept.saved();
        kept.store(target);
        bookMissingReplica(steps);
        sheet.spendUntil(HourLine.SAVING, end, cadence.savesBefore(target) + 1);
    }

    /** Books a stretch that began its steps at {@code begin} and did not reach its target. */
    private void cutShort(double begin, double hit, double target) {
        if (hit <= begin) {
            return;
        }
        double saves = cadence.savesBy(hit - begin, target);
        double lastSaved = cadence.stepAfter(saves);
        double reached = replicated ? Math.min(target, cadence.stepAt(hit - begin)) : lastSaved;
        double steps = reached - kept.saved();
        kept.advance(reached, tiered ? lastCopied(hit - begin, target) : lastSaved);
        bookMissingReplica(steps);
        sheet.spendUntil(HourLine.SAVING, sheet.now() + cadence.savingTime(saves), saves);
        sheet.spendUntil(HourLine.LOST_WORK, hit);
        warm = tiered || replicated;
    }

    /** The last tiered save whose copy has reached storage by then. */
    private double lastCopied(double seconds, double target) {
        double oldEnough = cadence.stepAfter(cadence.savesBy(seconds - cadence.finalLag(), target));
        return Math.floor(oldEnough / durableEvery) * durableEvery;
    }

    /** What a missing replica adds to the steps counts as recovery. */
    private void bookMissingReplica(double steps) {
        if (shortStepSeconds > 0) {
            sheet.spend(HourLine.RECOVERY, steps * (cadence.step() - stepSeconds));
        }
    }

    private void recover(double failedAt, double limit, double closes) {
        faults.strike();
        sheet.interrupt(1);
        double noticed = repairs.noticed(failedAt);
        double resumes = repairs.whole(noticed);
        if (shortStepSeconds > 0) {
            shortUntil = Math.max(shortUntil, resumes);
            resumes = noticed;
        }
        sheet.spendUntil(HourLine.RECOVERY, earlier(resumes, limit));
        boolean released = repairs.outOfAttempts();
        if (released && sheet.now() < limit) {
            sheet.spendUntil(HourLine.WAITING, Math.min(closes, sheet.now() + drawn.get(Assumption.RESUBMIT)));
        }
        if (warm && (released || memory.happens(drawn.get(Assumption.MEMORY_LOSS)))) {
            warm = false;
            kept.forget();
        }
    }

    /** After a loss spike the job goes back to a checkpoint from well before it. */
    private void rollBack(double spikeStep, double at, double limit) {
        spikes.strike();
        sheet.interrupt(1);
        kept.goBackTo(Math.floor((spikeStep - drawn.get(Assumption.ROLLBACK_STEPS)) / durableEvery) * durableEvery);
        warm = false;
        sheet.spendUntil(HourLine.RECOVERY, Math.min(limit, repairs.attended(at + drawn.get(Assumption.DETECT))));
    }

    /** A recorded trace may have a bad month and then a good one, so it is always played out. */
    private boolean hopeless() {
        double start = tiered ? Math.min(warmStart, coldStart) : coldStart;
        // The closed form holds only where work is kept at the regular saves alone.
        boolean poisson = faults.poissonHazard() > 0 && !replicated && !elastic;
        return (!replayed && hopelessCheck.tooSlow(cadence.every()))
                || (poisson && hopelessCheck.outOfReach(new ClosedForm(faults.poissonHazard(), start, 0), cadence));
    }
}
