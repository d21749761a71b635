package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.Usage;
import dev.podplan.engine.internal.result.HourLine;

/** Plays jobs one after another over a capacity timeline. One clock serves them all, which is what makes it fast. */
final class ChainRun implements Run {
    private static final double NEVER = Double.POSITIVE_INFINITY;
    private static final double ROUNDING_SECONDS = 1e-3;

    private final RunModel model;
    private final Stage[] stages;
    private final Window[] timeline;

    private final Timesheet sheet = new Timesheet();
    private final NodeTime nodeTime;
    private final JobLedger ledger;
    private final Spares spares;
    private final Drawn drawn;
    private final Luck failures;
    private final Faults faults;
    private final Repairs repairs;
    private final SpotPool pool;
    private final KeptWork kept = new KeptWork(sheet);
    private final HopelessRunCheck spotCheck = new HopelessRunCheck(sheet, kept);
    private final Trainer trainer;
    /** Of each job: the length of a timed one, and the training time of a training one. */
    private final double[] workSeconds;

    private final double[] fullStepSeconds;
    private final double[] fieldFactors;

    private int number;
    private int job;

    /** The job and the pace whose times the trainer has worked out in this run. */
    private int pacedJob;

    private int pacedAt;
    private double timedLeft;
    private double firstSetup;
    private double idleSeconds;
    private boolean withinReservation;
    private double doneAtCutoff;

    ChainRun(RunModel model, Draws draws) {
        this.model = model;
        this.stages = model.stages().toArray(Stage[]::new);
        this.timeline = model.timeline().toArray(Window[]::new);

        this.nodeTime = new NodeTime(model.timeline());
        this.ledger = new JobLedger(stages.length);
        this.spares = new Spares(model.spares());
        this.drawn = new Drawn(model, draws);
        this.failures = Luck.ofJobs(model, draws, Luck.Source.FAILURES);
        this.faults = Faults.of(model.policy(), drawn, failures);
        this.repairs = new Repairs(model, drawn, spares, draws);
        this.pool = new SpotPool(model, drawn, draws);
        this.trainer = new Trainer(model, sheet, drawn, faults, repairs, kept, draws);
        this.workSeconds = new double[stages.length];
        this.fullStepSeconds = new double[stages.length];
        this.fieldFactors = new double[stages.length];
    }

    @Override
    public void play(int run) {
        begin(run);
        Window standing = null;
        double arrives = 0;
        for (int i = 0; i < timeline.length && going(); i++) {
            Window window = timeline[i];
            if (window.spot() > 0) {
                rideSpot(window);
                continue;
            }
            if (window.entry() == Window.Entry.SETUP) {
                standing = null;
            }
            if (window.entry() == Window.Entry.SETUP ? !keepsOnDemand(i) : standing != null) {
                boolean asks = window.onDemand() > (standing == null ? 0 : standing.onDemand());
                arrives = Math.max(sheet.now(), window.opens()) + (asks ? drawn.get(Assumption.ON_DEMAND_WAIT) : 0);
            }
            // A cluster that is resized before it has arrived is still being waited for, and must still be set up.
            arrives = Math.max(arrives, window.opens());
            Window alone = window.meanwhile().orElse(null);
            if (alone != null && fits(alone) && arrives - Math.max(sheet.now(), window.opens()) > setupSeconds(alone)) {
                sheet.spendUntil(HourLine.WAITING, window.opens());
                hold(alone, Math.min(arrives, window.closes()), setupSeconds(alone));
                standing = null;
            }
            if (going() && arrives < window.closes() && fits(window)) {
                if (standing != null) {
                    nodeTime.idle(window, Math.min(standing.nodes(), window.nodes()), arrives - sheet.now());
                }
                sheet.spendUntil(HourLine.WAITING, arrives);
                hold(window, window.closes(), standing == null ? setupSeconds(window) : drawn.get(Assumption.RESIZE));
                standing = window;
            }
            // On-demand nodes are given back while a job waits for more than there are.
            standing = going() && fits(window) ? standing : null;
        }
    }

    /** Whether a window's on-demand nodes were all asked for in the one that leads into it. */
    private boolean keepsOnDemand(int index) {
        Window window = timeline[index];
        return index > 0
                && window.onDemand() > 0
                && timeline[index - 1].closes() == window.opens()
                && timeline[index - 1].onDemand() >= window.onDemand();
    }

    /** Whether the job in hand has the nodes that it needs. */
    private boolean fits(Window window) {
        return stages[job].nodes(window.pace()) <= window.working();
    }

    @Override
    public Timesheet sheet() {
        return sheet;
    }

    @Override
    public NodeTime nodeTime() {
        return nodeTime;
    }

    @Override
    public JobLedger ledger() {
        return ledger;
    }

    @Override
    public boolean finished() {
        return job == stages.length;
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
        return nodeTime.usage(sheet.now() + idleSeconds - firstSetup);
    }

    private void begin(int run) {
        sheet.begin();
        drawn.begin(run);
        number = run;
        pacedJob = -1;
        repairs.begin();
        pool.begin(run);
        sheet.allow(Simulator.GIVE_UP_FACTOR * calmSeconds());
        firstSetup = NEVER;
        nodeTime.begin();
        ledger.begin();
        idleSeconds = 0;
        withinReservation = false;
        doneAtCutoff = 0;
        turnTo(0);
    }

    /** The run's length at full size if nothing fails. It also sets the length of each job. */
    private double calmSeconds() {
        double total = model.importSeconds()
                + (drawn.get(Assumption.SETUP) + drawn.get(Assumption.HEALTH_CHECK))
                        * (model.policy().clusterPerJob() ? stages.length : 1);
        double training = 0;
        for (int i = 0; i < stages.length; i++) {
            if (stages[i] instanceof Stage.Train train) {
                kept.take(train, 0);
                fieldFactors[i] = drawn.get(train.fieldFactor(), i, Drawn.JobSlot.FIELD_FACTOR);
                setPace(i, train, 0);
                total += trainer.calmSeconds() + (double) train.abandonedAt(drawn, i) * trainer.stepSeconds();
                fullStepSeconds[i] = trainer.stepSeconds();
                workSeconds[i] = kept.stepsLeft() * fullStepSeconds[i];
                training += workSeconds[i];
            }
        }
        for (int i = 0; i < stages.length; i++) {
            if (stages[i] instanceof Stage.Timed timed) {
                workSeconds[i] = timed.drawnSeconds(drawn, i, training);
                total += workSeconds[i];
            }
        }
        return Math.max(1, total);
    }

    private void setPace(int index, Stage.Train train, int pace) {
        if (index == pacedJob && pace == pacedAt) {
            trainer.resumePace(train.paces().get(pace));
        } else {
            trainer.setPace(train.paces().get(pace), index, fieldFactors[index]);
        }
        pacedJob = index;
        pacedAt = pace;
    }

    private void turnTo(int next) {
        job = next;

        spotCheck.begin();
        if (finished()) {
            return;
        }
        repairs.beginJob(number, job);
        timedLeft = workSeconds[job];
        if (stages[job] instanceof Stage.Train train) {
            kept.take(train, train.abandonedAt(drawn, job));
            failures.begin(number, job);
            faults.begin();
            trainer.beginJob(number, job);
        }
    }

    private boolean going() {
        return !finished() && sheet.secondsLeft() > ROUNDING_SECONDS;
    }

    private void rideSpot(Window window) {
        double fallback = model.policy().spot().fallbackSeconds();
        while (going()) {
            pool.advance(sheet.now());
            if (pool.opens() - sheet.now() > fallback) {
                sheet.spend(HourLine.WAITING, fallback);
                return;
            }
            sheet.spendUntil(HourLine.WAITING, pool.opens());
            hold(window, pool.closes(), setupSeconds(window));
            if (going()) {
                reclaimed(window);
            }
        }
    }

    private void reclaimed(Window window) {
        sheet.interrupt(1);
        if (repairs.outOfAttempts()) {
            sheet.spend(HourLine.WAITING, drawn.get(Assumption.RESUBMIT));
        }
        // A fall-back or a recorded trace may yet change the job's luck.
        FailurePolicy.Spot spot = model.policy().spot();
        boolean steady = spot.fallbackSeconds() == NEVER && spot.trace().isEmpty();
        if (steady && stages[job] instanceof Stage.Train && spotCheck.due() && spotCheck.tooSlow(trainer.saveEvery())) {
            double heldBefore = sheet.held();
            spotCheck.extrapolateToStop(NEVER);
            nodeTime.use(window, paidNodes(window), sheet.held() - heldBefore);
        }
    }

    /** Runs jobs on the window's nodes, once they are ready, until they go. */
    private void hold(Window window, double closes, double untilReady) {
        boolean ownCluster = model.policy().clusterPerJob();
        double setup = untilReady;
        firstSetup = Math.min(firstSetup, sheet.now());
        spares.restock();
        for (boolean first = true; going() && fits(window); first = false) {
            if (ownCluster && !first) {
                sheet.spendUntil(
                        HourLine.WAITING,
                        Math.min(
                                closes,
                                sheet.now() + (window.onDemand() > 0 ? drawn.get(Assumption.ON_DEMAND_WAIT) : 0)));
                setup = drawn.get(Assumption.SETUP) + drawn.get(Assumption.HEALTH_CHECK);
            }
            double heldBefore = sheet.held();
            sheet.spendUntil(HourLine.SETUP, Math.min(sheet.now() + setup, sheet.limit(closes)));
            setup = 0;
            double began = sheet.now();
            double stops = Math.min(closes, sheet.now() + model.policy().longestJobSeconds());
            boolean done = work(window, stops, first && window.entry() == Window.Entry.RUNNING);
            if (!done && (window.spot() > 0 || stops < closes)) {
                sheet.spendUntil(HourLine.LOST_WORK, sheet.limit(stops));
            }
            nodeTime.use(window, paidNodes(window), sheet.held() - heldBefore);
            ledger.hold(job, stages[job].nodes(window.pace()), began, sheet.now());
            if (done) {
                turnTo(job + 1);
            } else if (stops == closes) {
                break;
            }
        }
        if (window.reserved() > 0) {
            doneAtCutoff = shareDone();
        }
        if (finished()) {
            idle(window, closes);
        }
    }

    private int paidNodes(Window window) {
        return model.policy().clusterPerJob()
                ? Math.min(window.nodes(), stages[job].nodes(window.pace()) + model.spares())
                : window.nodes();
    }

    private double setupSeconds(Window window) {
        return window.entry() == Window.Entry.RUNNING
                ? 0
                : drawn.get(Assumption.SETUP)
                        + drawn.get(Assumption.HEALTH_CHECK)
                        + (firstSetup == NEVER ? model.importSeconds() : 0);
    }

    private boolean work(Window window, double closes, boolean running) {
        if (stages[job] instanceof Stage.Train train) {
            setPace(job, train, window.pace());
            boolean warned = window.spot() == 0 || model.policy().spot().savesAtNotice(trainer.finalSaveSeconds());
            // A job on fewer nodes is slower without any failure, so its hours count for less towards the stop.
            double slower = trainer.stepSeconds() / fullStepSeconds[job];
            sheet.stretchAllowance(slower);
            double trainedBefore = sheet.seconds(HourLine.TRAINING);
            boolean done = trainer.train(closes, warned, running);
            sheet.splitOffFieldFactor(sheet.seconds(HourLine.TRAINING) - trainedBefore, fieldFactors[job]);
            sheet.stretchAllowance(1 / slower);
            return done;
        }
        double room = sheet.limit(closes) - sheet.now();
        boolean fits = timedLeft <= room;
        sheet.spend(HourLine.NOT_TRAINING, Math.min(timedLeft, room));
        timedLeft -= room;
        return fits;
    }

    private void idle(Window window, double closes) {
        withinReservation = nodeTime.endsWithinReservation(window);
        idleSeconds = drawn.get(Assumption.IDLE_AFTER);
        nodeTime.idleAfter(window, window.nodes(), idleSeconds, closes - sheet.now());
    }

    private double shareDone() {
        double all = 0;
        double done = 0;
        for (int i = 0; i < stages.length; i++) {
            if (stages[i] instanceof Stage.Train train) {
                double whole = workSeconds[i] * (double) train.steps() / (double) (train.steps() - train.stepsDone());
                all += whole;
                done += i < job ? whole : (i == job ? whole * kept.durable() / (double) train.steps() : 0);
            }
        }
        return all == 0 ? 0 : done / all;
    }
}
