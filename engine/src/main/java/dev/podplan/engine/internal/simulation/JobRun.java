package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.result.HourLine;

/** One job of a programme while it is played. It has a clock and luck of its own, so it can be played ahead of the others. */
final class JobRun {

    private final FailurePolicy policy;
    private final Drawn drawn;
    private final Timesheet sheet = new Timesheet();
    private final KeptWork kept = new KeptWork(sheet);
    private final Luck failures;
    private final Faults faults;
    private final Repairs repairs;
    private final Trainer trainer;
    private double fieldFactor;
    private double timedLeft;

    JobRun(RunModel model, Drawn drawn, Spares spares, Draws draws) {
        this.policy = model.policy();
        this.drawn = drawn;
        this.failures = Luck.ofJobs(model, draws, Luck.Source.FAILURES);
        this.faults = Faults.of(policy, drawn, failures);
        this.repairs = new Repairs(model, drawn, spares, draws);
        this.trainer = new Trainer(model, sheet, drawn, faults, repairs, kept, draws);
    }

    void take(int run, int job, Stage.Train train) {
        sheet.begin();
        kept.take(train, train.abandonedAt(drawn, job));
        fieldFactor = drawn.get(train.fieldFactor(), job, Drawn.JobSlot.FIELD_FACTOR);
        trainer.setPace(train.paces().get(0), job, fieldFactor);
        repairs.begin();
        repairs.beginJob(run, job);
        failures.begin(run, job);
        faults.begin();
        trainer.beginJob(run, job);
    }

    /** Takes up a timed job. */
    void take(double seconds) {
        sheet.begin();
        timedLeft = seconds;
    }

    /** Works from one moment until the job is done or its nodes go, and says whether it is done. */
    boolean play(Stage stage, Window window, double from, double closes, boolean running) {
        sheet.spendUntil(HourLine.WAITING, from);
        for (boolean atWork = running; ; atWork = false) {
            if (policy.clusterPerJob() && !atWork) {
                double setup = drawn.get(Assumption.SETUP) + drawn.get(Assumption.HEALTH_CHECK);
                sheet.spendUntil(HourLine.SETUP, Math.min(sheet.now() + setup, sheet.limit(closes)));
            }
            double stops = Math.min(closes, sheet.now() + policy.longestJobSeconds());
            if (stage instanceof Stage.Train ? train(window, stops, atWork) : pass(stops)) {
                return true;
            }
            sheet.spendUntil(HourLine.LOST_WORK, sheet.limit(stops));
            if (stops == closes || sheet.now() < stops) {
                return false;
            }
        }
    }

    Timesheet sheet() {
        return sheet;
    }

    /** The step of a training job's last durable save. */
    double durableStep() {
        return kept.durable();
    }

    private boolean train(Window window, double closes, boolean running) {
        boolean warned = window.spot() == 0 || policy.spot().savesAtNotice(trainer.finalSaveSeconds());
        double trainedBefore = sheet.seconds(HourLine.TRAINING);
        boolean done = trainer.train(closes, warned, running);
        sheet.splitOffFieldFactor(sheet.seconds(HourLine.TRAINING) - trainedBefore, fieldFactor);
        return done;
    }

    private boolean pass(double closes) {
        double room = sheet.limit(closes) - sheet.now();
        boolean fits = timedLeft <= room;
        sheet.spendUntil(HourLine.NOT_TRAINING, fits ? sheet.now() + timedLeft : sheet.limit(closes));
        timedLeft -= room;
        return fits;
    }
}
