package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.Usage;
import dev.podplan.engine.internal.result.HourLine;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;

/** Plays jobs side by side: the {@link Dispatcher} says when each starts, and a {@link JobRun} plays it. */
final class ProgrammeRun implements Run, Dispatcher.Jobs {
    private static final HourLine[] LINES = HourLine.values();

    private final RunModel model;
    private final JobQueue queue;
    private final Draws draws;
    private final Stage[] stages;
    private final Drawn drawn;
    private final Spares spares;
    private final SpotPool pool;
    private final Dispatcher dispatcher;
    private final Timesheet sheet = new Timesheet();

    /** Most jobs end in one stint, so a few of these serve them all. */
    private final Deque<JobRun> free = new ArrayDeque<>();

    private final Map<Integer, JobRun> paused = new TreeMap<>();

    /** Of each job: the length of a timed one, and the training time of a training one. */
    private final double[] workSeconds;

    /** By hour line, over all the jobs. */
    private final double[] nodeSeconds = new double[LINES.length];

    private int number;
    private double allowedSeconds;
    private double interruptions;
    private double stoppedAt;
    private double idleSeconds;
    private double doneAtCutoff;
    private boolean withinReservation;

    ProgrammeRun(RunModel model, JobQueue queue, Draws draws) {
        this.model = model;
        this.queue = queue;
        this.draws = draws;
        this.stages = model.stages().toArray(Stage[]::new);
        this.drawn = new Drawn(model, draws);
        this.spares = new Spares(model.spares());
        this.pool = new SpotPool(model, drawn, draws);
        this.dispatcher = new Dispatcher(
                queue, model.timeline(), model.spares(), model.policy().clusterPerJob(), this);
        this.workSeconds = new double[stages.length];
    }

    @Override
    public void play(int run) {
        begin(run);
        for (int i = 0; i < model.timeline().size() && dispatcher.going(); i++) {
            Window window = model.timeline().get(i);
            if (window.spot() > 0) {
                rideSpot(i);
            } else {
                dispatcher.hold(i, window.opens(), window.closes());
            }
            withinReservation = finished() && nodeTime().endsWithinReservation(window);
            doneAtCutoff = window.reserved() > 0 && !withinReservation ? shareDone() : doneAtCutoff;
            if (finished()) {
                idleSeconds = drawn.get(Assumption.IDLE_AFTER);
                double closes = window.spot() > 0 ? pool.closes() : window.closes();
                nodeTime().idleAfter(window, dispatcher.held(), idleSeconds, closes - dispatcher.now());
            }
        }
        paused.forEach(this::close);
        paused.clear();
        fillInSheet();
    }

    @Override
    public boolean play(int job, Window window, double from, double closes, boolean running) {
        JobRun resumed = paused.isEmpty() ? null : paused.remove(job);
        JobRun played = resumed == null ? open(job) : resumed;
        spares.forgetBefore(from);
        boolean done = played.play(stages[job], window, from, closes, running);
        stoppedAt = played.sheet().now();
        if (done) {
            close(job, played);
        } else {
            paused.put(job, played);
        }
        return done;
    }

    @Override
    public double stoppedAt() {
        return stoppedAt;
    }

    @Override
    public Timesheet sheet() {
        return sheet;
    }

    @Override
    public NodeTime nodeTime() {
        return dispatcher.nodeTime();
    }

    @Override
    public JobLedger ledger() {
        return dispatcher.ledger();
    }

    @Override
    public boolean finished() {
        return dispatcher.finished();
    }

    @Override
    public boolean withinReservation() {
        return withinReservation;
    }

    @Override
    public double doneAtCutoff() {
        return doneAtCutoff;
    }

    @Override
    public Usage usage() {
        return nodeTime().usage(dispatcher.clusterSeconds() + idleSeconds);
    }

    private void begin(int run) {
        number = run;
        drawn.begin(run);
        spares.restock();
        pool.begin(run);
        Arrays.fill(nodeSeconds, 0);
        interruptions = 0;
        idleSeconds = 0;
        doneAtCutoff = 0;
        withinReservation = false;
        double setup = drawn.get(Assumption.SETUP) + drawn.get(Assumption.HEALTH_CHECK);
        allowedSeconds = Simulator.GIVE_UP_FACTOR * Math.max(1, setup + model.importSeconds() + drawWork());
        dispatcher.begin(new Delays(
                drawn.get(Assumption.ON_DEMAND_WAIT),
                model.policy().clusterPerJob() ? 0 : setup,
                drawn.get(Assumption.RESIZE),
                model.importSeconds()));
    }

    /** Sets the length of each job, and returns about how long they would take one after another if nothing failed. */
    private double drawWork() {
        double training = 0;
        double rest = 0;
        for (int job = 0; job < stages.length; job++) {
            if (stages[job] instanceof Stage.Train train) {
                Pace pace = train.paces().get(0);
                double steps = (double) (train.steps() - train.stepsDone());
                workSeconds[job] = steps
                        * Trainer.stepSeconds(
                                drawn, pace, job, drawn.get(train.fieldFactor(), job, Drawn.JobSlot.FIELD_FACTOR));
                training += workSeconds[job];
                rest += drawn.get(Assumption.RESTART)
                        + (double) train.abandonedAt(drawn, job) * workSeconds[job] / Math.max(1, steps)
                        + pace.saves().loadSeconds().median()
                        + pace.saves().writeSeconds().median()
                                * Math.ceil(steps / (double) pace.saves().durableEvery());
            }
        }
        for (int job = 0; job < stages.length; job++) {
            if (stages[job] instanceof Stage.Timed timed) {
                workSeconds[job] = Math.max(
                        0,
                        timed.drawnSeconds(drawn, job, training)
                                - queue.copy(job).secondsDone());
                rest += workSeconds[job];
            }
        }
        return training + rest;
    }

    private JobRun open(int job) {
        JobRun played = free.isEmpty() ? new JobRun(model, drawn, spares, draws) : free.pop();
        if (stages[job] instanceof Stage.Train train) {
            played.take(number, job, train);
        } else {
            played.take(workSeconds[job]);
        }
        played.sheet().allow(allowedSeconds);
        return played;
    }

    private void close(int job, JobRun played) {
        for (HourLine line : LINES) {
            nodeSeconds[line.ordinal()] += queue.nodes(job) * played.sheet().seconds(line);
        }
        interruptions += played.sheet().interruptions();
        free.push(played);
    }

    private void rideSpot(int index) {
        double fallback = model.policy().spot().fallbackSeconds();
        while (dispatcher.going()) {
            pool.advance(dispatcher.now());
            if (pool.opens() - dispatcher.now() > fallback) {
                dispatcher.waitUntil(dispatcher.now() + fallback);
                return;
            }
            dispatcher.hold(index, pool.opens(), pool.closes());
            interruptions += dispatcher.going() ? 1 : 0;
            if (!finished() && dispatcher.now() - dispatcher.waitingSeconds() > allowedSeconds) {
                dispatcher.giveUp();
            }
        }
    }

    /**
     * Shares the run's hours out by what its nodes did. If 16 nodes are held for 10 hours, and a job trains on 4 of them
     * all that time, that is 2.5 hours of training and 7.5 of idling.
     */
    private void fillInSheet() {
        nodeSeconds[HourLine.SETUP.ordinal()] += dispatcher.setupNodeSeconds();
        nodeSeconds[HourLine.WAITING.ordinal()] = 0;
        // The jobs of a run that was given up have been played on past its end.
        double all = Math.max(
                dispatcher.workingNodeSeconds(), Arrays.stream(nodeSeconds).sum());
        double scale = all > 0 ? (dispatcher.now() - dispatcher.waitingSeconds()) / all : 0;
        sheet.begin();
        sheet.spend(HourLine.WAITING, dispatcher.waitingSeconds());
        for (HourLine line : LINES) {
            sheet.book(line, scale * nodeSeconds[line.ordinal()]);
        }
        sheet.book(HourLine.IDLE, dispatcher.now() - sheet.now());
        sheet.interrupt(interruptions);
    }

    private double shareDone() {
        double all = 0;
        double done = 0;
        for (int job = 0; job < stages.length; job++) {
            if (stages[job] instanceof Stage.Train train) {
                double perStep = queue.nodes(job) * workSeconds[job] / (double) (train.steps() - train.stepsDone());
                JobRun played = paused.get(job);
                all += perStep * (double) train.steps();
                done += perStep
                        * (Double.isFinite(ledger().end(job))
                                ? (double) train.steps()
                                : played == null ? (double) train.stepsDone() : played.durableStep());
            }
        }
        return all == 0 ? 0 : done / all;
    }
}
