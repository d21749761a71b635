package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.simulation.StepByStepFaults.End;
import dev.podplan.engine.internal.storage.CheckpointMode;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The reference for one training job: it takes every step and every save in turn. Their time is booked as lost work
 * when it is spent, and moves to its own line only once the job can resume after it.
 */
final class StepByStepJob {
    private static final double NEVER = StepByStep.NEVER;

    /** A save that has stalled the job for {@code cost}, and can be used from {@code ready} on. */
    private record Write(long step, double cost, double ready) {}

    private final StepByStep run;
    private final int index;
    private final Stage.Train job;
    private final Recovery recovery;
    /** The training time of each step that is kept, the latest first. */
    private final Deque<Double> keptSteps = new ArrayDeque<>();

    private final Deque<Write> resumable = new ArrayDeque<>();
    private final Deque<Write> copies = new ArrayDeque<>();
    private long step;
    private long durable;
    private long windowFrom;
    private boolean inMemory;

    private Pace pace;
    private boolean tiered;
    private double fullStep;
    private double stepSeconds;
    private double blocked;
    private double stall;
    private double lag;
    private double coldStart;

    StepByStepJob(StepByStep run, int index) {
        this.run = run;
        this.index = index;
        this.job = (Stage.Train) run.model.stages().get(index);
        this.recovery = run.model.policy().recovery();
        step = job.stepsDone();
        durable = step;
        setPace(0);
    }

    private void setPace(int number) {
        pace = job.paces().get(number);
        Saves saves = pace.saves();

        fullStep = run.drawn.get(pace.stepSeconds(), index, Drawn.JobSlot.STEP)
                * fieldFactor()
                / (1 - run.get(Assumption.STRAGGLERS))
                / (1 - run.get(Assumption.REPLICA_COST));
        tiered = saves.mode() == CheckpointMode.TIERED;
        double write = run.drawn.get(saves.writeSeconds(), index, Drawn.JobSlot.STORAGE);
        double slowed = write * run.drawn.get(saves.background().slowdown(), index, Drawn.JobSlot.SLOWDOWN);
        blocked = run.drawn.get(
                tiered ? saves.background().memorySeconds() : saves.background().stallSeconds(),
                index,
                Drawn.JobSlot.STALL);
        stall = write;
        lag = 0;
        if (saves.mode() == CheckpointMode.ASYNC) {
            stall = blocked + slowed;
            lag = write - slowed;
        } else if (tiered) {
            stall = blocked + slowed * (double) saves.every() / (double) saves.durableEvery();
            lag = write;
        }
        coldStart = run.get(Assumption.RESTART) + run.drawn.get(saves.loadSeconds(), index, Drawn.JobSlot.STORAGE);
    }

    double trainingSeconds() {
        return (double) (job.steps() - job.stepsDone()) * fullStep;
    }

    double calmSeconds() {
        double time = coldStart;
        double writing = 0;
        for (long done = job.stepsDone() + 1; done < job.steps(); done++) {
            time += fullStep;
            if (done % pace.saves().every() == 0) {
                time = Math.max(time, writing) + stall;
                writing = tiered ? 0 : time + lag;
            }
        }
        return Math.max(time + fullStep, writing) + stall + lag;
    }

    boolean train(Window window, double closes, boolean running) {
        setPace(0);
        double atFullSize = fullStep;
        setPace(window.pace());
        run.slower = fullStep / atFullSize;
        windowFrom = step;
        boolean warned = window.spot() == 0
                || (run.model.policy().spot().handler()
                        && stall + lag <= run.model.policy().spot().noticeSeconds());
        int fewer = pace.nodes() - pace.replicaNodes();
        boolean elastic = recovery == Recovery.ELASTIC && fewer > 0;
        double wholeAt = 0;
        double start = running ? 0 : coldStart;
        HourLine startLine = HourLine.STARTING;
        inMemory = false;
        while (run.room(closes) > 1e-6) {
            boolean shortHanded = elastic && run.now < wholeAt - 1e-6;
            boolean rejoins = shortHanded && (!warned || wholeAt < closes);
            double stopBy = rejoins ? wholeAt : (warned ? closes : NEVER);
            stepSeconds = shortHanded ? fullStep * pace.nodes() / fewer : fullStep;
            End end = End.DONE;
            if (run.now + start + (step > durable ? 0 : stepSeconds) + stall + lag <= stopBy) {
                end = run.faults.expose(startLine, start, pace.nodes(), closes);
                startLine = HourLine.RECOVERY;
                end = end == End.DONE ? steps(stopBy, closes) : end;
            }
            if (end == End.DONE) {
                if (durable == job.steps()) {
                    run.seen.add(pace.saves().mode().name());
                    return true;
                }
                if (!rejoins) {
                    run.seen.add(window.spot() > 0 ? "spot with notice" : "cut-off");
                    break;
                }
                run.seen.add("elastic rejoin");
                run.spend(HourLine.RECOVERY, Math.max(0, wholeAt - run.now), closes);
                inMemory = false;
                goBackTo(durable);
            } else if (end == End.FAILURE) {
                wholeAt = Math.max(wholeAt, recover(elastic, closes));
            } else if (end == End.SPIKE) {
                rollBack(closes);
            } else {
                run.seen.add(run.going() ? "spot without notice" : "stopped");
                break;
            }
            start = !inMemory
                    ? coldStart
                    : (recovery == Recovery.CHECKPOINTLESS
                            ? run.get(Assumption.FAST_RESTART)
                            : run.get(Assumption.RESTART) + blocked);
        }
        goBackTo(durable);
        return false;
    }

    /** Steps and saves until the job ends, has to stop or is interrupted. */
    private End steps(double stopBy, double closes) {
        inMemory = tiered || recovery == Recovery.CHECKPOINTLESS;
        long from = step;
        double writing = 0;
        End end = End.DONE;
        while (end == End.DONE) {
            boolean saveDue = step > from && step % pace.saves().every() == 0;
            double wait = Math.max(0, writing - run.now);
            double nextBegins = run.now + (saveDue ? wait + stall : 0);
            double nextWriting = saveDue && !tiered ? nextBegins + lag : writing;
            if (step == job.steps() || Math.max(nextBegins + stepSeconds, nextWriting) + stall + lag > stopBy) {
                end = run.faults.expose(HourLine.LOST_WORK, wait + stall + lag, pace.nodes(), closes);
                if (end == End.DONE) {
                    resumable.add(new Write(step, wait + stall + lag, run.now));
                    copies.add(resumable.getLast());
                }
                break;
            }
            if (saveDue) {
                end = run.faults.expose(HourLine.LOST_WORK, wait + stall, pace.nodes(), closes);
                if (end != End.DONE) {
                    break;
                }
                if (wait > 0) {
                    run.seen.add("one write in flight");
                }
                writing = nextWriting;
                resumable.add(new Write(step, wait + stall, tiered ? run.now : run.now + lag));
                if (step % pace.saves().durableEvery() == 0) {
                    copies.add(new Write(step, 0, run.now + lag));
                }
            }
            end = run.faults.expose(HourLine.LOST_WORK, stepSeconds, pace.nodes(), closes);
            step += end == End.DONE ? 1 : 0;
        }
        settle();
        return end;
    }

    /** Keeps what has been saved by now, and drops the writes that are still under way. */
    private void settle() {
        for (Write write : resumable) {
            if (write.ready() <= run.now) {
                run.move(HourLine.LOST_WORK, HourLine.SAVING, write.cost());
                keepUpTo(write.step());
            }
        }
        copies.stream().filter(copy -> copy.ready() <= run.now).forEach(copy -> durable = copy.step());
        if (recovery == Recovery.CHECKPOINTLESS) {
            keepUpTo(step);
        }
        resumable.clear();
        copies.clear();
    }

    private long kept() {
        return job.stepsDone() + keptSteps.size();
    }

    private void keepUpTo(long last) {
        while (kept() < last) {
            keptSteps.push(fullStep);
            book(fullStep);
            run.move(HourLine.LOST_WORK, HourLine.RECOVERY, stepSeconds - fullStep);
        }
    }

    /** A step that is kept counts as training for its steady time, and as the field factor's for the rest. */
    void book(double seconds) {
        run.move(HourLine.LOST_WORK, HourLine.TRAINING, seconds / fieldFactor());
        run.move(HourLine.LOST_WORK, HourLine.FIELD_FACTOR, seconds - seconds / fieldFactor());
    }

    private double fieldFactor() {
        return run.drawn.get(job.fieldFactor(), index, Drawn.JobSlot.FIELD_FACTOR);
    }

    private void goBackTo(long last) {
        while (kept() > last) {
            if (kept() <= windowFrom) {
                run.seen.add("rollback past a cut-off");
            }
            book(-keptSteps.pop());
        }
        step = last;
    }

    /** Sits out a failure, and returns when the job has all its nodes again. */
    private double recover(boolean elastic, double closes) {
        run.interruptions++;
        boolean hang = run.luck(Luck.Source.HANGS).happens(run.get(Assumption.HANG_SHARE));
        run.seen.add(hang ? "hang" : "crash");
        double noticed = run.faults.attended(run.now + run.get(hang ? Assumption.HANG_TIMEOUT : Assumption.DETECT));
        boolean replace = run.luck(Luck.Source.REPLACEMENTS).happens(run.get(Assumption.REPLACE_SHARE));
        double whole = replace ? run.faults.replaced(noticed) : noticed;
        run.spend(HourLine.RECOVERY, (elastic ? noticed : whole) - run.now, closes);
        boolean released = run.resubmitted(closes);
        if (inMemory) {
            inMemory = !released && !run.luck(Luck.Source.MEMORY).happens(run.get(Assumption.MEMORY_LOSS));
            run.seen.add(!inMemory ? "memory lost" : (tiered ? "resumed from memory" : "checkpointless"));
        }
        goBackTo(inMemory ? kept() : durable);
        return whole;
    }

    private void rollBack(double closes) {
        run.interruptions++;
        run.seen.add("rollback");
        long sound = step;
        while (sound > job.stepsDone()
                && (sound > step - run.get(Assumption.ROLLBACK_STEPS)
                        || sound % pace.saves().durableEvery() != 0)) {
            sound--;
        }
        durable = Math.min(durable, sound);
        goBackTo(durable);
        inMemory = false;
        run.spend(HourLine.RECOVERY, run.faults.attended(run.now + run.get(Assumption.DETECT)) - run.now, closes);
    }
}
