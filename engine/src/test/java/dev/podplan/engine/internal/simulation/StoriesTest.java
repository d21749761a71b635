package dev.podplan.engine.internal.simulation;

import static dev.podplan.engine.internal.result.HourLine.LOST_WORK;
import static dev.podplan.engine.internal.result.HourLine.RECOVERY;
import static dev.podplan.engine.internal.result.HourLine.SAVING;
import static dev.podplan.engine.internal.result.HourLine.TRAINING;
import static dev.podplan.engine.internal.result.HourLine.WAITING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs short enough to work out on paper. Times are in seconds, and a node-second costs a dollar. */
class StoriesTest {
    /**
     * 30 steps of 10 s, with a 5 s save every 10. Setup ends at 100 and the start at 130; the saves end at 235, 340 and
     * 445. A failure costs 15 s to detect, 60 s to replace and a 30 s start.
     */
    private static Sketch job() {
        return new Sketch(30, 10, 10, 5)
                .load(10)
                .with(Assumption.SETUP, 100)
                .with(Assumption.RESTART, 20)
                .with(Assumption.DETECT, 15)
                .with(Assumption.REPLACE, 60);
    }

    @Test
    void aCalmRunIsSetupStartStepsAndSaves() {
        Outcome run = job().once();

        assertRun(run, 445, 4450, 0);
        assertLine(run, TRAINING, 300);
        assertLine(run, SAVING, 15);
    }

    /** The save of step 20 runs from 335 to 340, so a failure at 338 goes back to 235. */
    @Test
    void aFailureDuringASaveLosesTheWholeInterval() {
        Outcome run = job().failingAt(338).once();

        assertRun(run, 445 + 103 + 105, 6530, 1);
        assertLine(run, LOST_WORK, 103);
        assertLine(run, RECOVERY, 105);
    }

    /** Down from 250 to 325, so the fault at 300 is missed; the one at 335 strikes 10 s into the restart. */
    @Test
    void failuresStrikeARestartButNotADowntime() {
        assertRun(job().failingAt(250, 300, 335).once(), 445 + 15 + 85 + 105, 6500, 2);
    }

    /** The spare goes in at 265 + 5 and is refilled at 325. The failure at 303 is noticed at 318 and waits for it. */
    @Test
    void aSpareIsBilledAndMustBeRefilled() {
        Outcome run =
                job().spares(1).with(Assumption.SWAP, 5).failingAt(250, 303).once();

        assertRun(run, 330 + 30 + 210, 11 * 570, 2);
    }

    /** Step 16 ends at 295 and its save at 300. After the gap: setup, a start, 14 steps and 2 saves. */
    @Test
    void aJobSavesAtTheLastStepThatFitsAndWaitsOutTheGap() {
        Outcome run = job().reserved(0, 300).reserved(1000, 2000).once();

        assertRun(run, 1000 + 130 + 140 + 10, 0, 0);
        assertLine(run, WAITING, 700);
        assertLine(run, LOST_WORK, 0);
        assertThat(run.withinReservation()).isEqualTo(1);
    }

    /** Only step 15 can be saved by 299. The tail arrives at 349 and needs 130 + 150 + 10. */
    @Test
    void whatIsLeftAtTheLastCutoffIsBoughtOnDemand() {
        Outcome run = job().reserved(0, 299).with(Assumption.ON_DEMAND_WAIT, 50).once();

        assertRun(run, 349 + 290, 2900, 0);
        assertThat(run.withinReservation()).isZero();
        assertThat(run.reserved().doneAtCutoff()).isEqualTo(0.5);
    }

    /** 55 of the 200 s fit before the cut-off; the rest follows a new setup, and the cluster then idles for 40 s. */
    @Test
    void aTimedJobPausesAtACutoff() {
        Outcome run = job().thenTimed(200)
                .reserved(0, 500)
                .with(Assumption.IDLE_AFTER, 40)
                .once();

        assertRun(run, 500 + 100 + 145, 10 * (245 + 40), 0);
    }

    /** Four nodes arrive at 50, save step 16 at 350, and stay through the 50 s wait for six more. */
    @Test
    void nodesThatStayThroughAResizeAreBilledWhileItWaits() {
        Outcome run = job().with(Assumption.ON_DEMAND_WAIT, 50)
                .window(Sketch.onDemand(0, 350, Window.Entry.SETUP, 4, 0))
                .window(Sketch.onDemand(350, Sketch.NEVER, Window.Entry.RESIZE, 10, 0))
                .once();

        assertRun(run, 400 + 30 + 150, 4 * 350 + 10 * 180, 0);
    }

    /** Step 10 stalls from 100 to 102 and is durable at 152. A failure at 150 loses all; one at 155 loses 53 s. */
    @Test
    void anAsyncSaveCountsOnlyOnceItIsDurable() {
        Sketch async = new Sketch(30, 10, 10, 50).background(CheckpointMode.ASYNC, 2, 10);

        assertRun(async.once(), 356, 3560, 0);
        assertLine(async.failingAt(150).once(), LOST_WORK, 150);
        assertLine(async.failingAt(155).once(), LOST_WORK, 53);
    }

    /** Stalls begin at 100, 252 and 404, each when the write before it is over. */
    @Test
    void anAsyncSaveWaitsForTheOneInFlight() {
        assertRun(
                new Sketch(30, 10, 10, 150)
                        .background(CheckpointMode.ASYNC, 2, 10)
                        .once(),
                404 + 152,
                5560,
                0);
    }

    /** At 200 step 18 is in memory (at 189) and step 10 on storage (at 155). */
    @Test
    void aTieredJobResumesFromMemoryUnlessThatIsLostToo() {
        Sketch tiered = new Sketch(30, 10, 2, 50)
                .background(CheckpointMode.TIERED, 1, 10)
                .failingAt(200);

        assertLine(tiered.once(), LOST_WORK, 11);
        assertLine(tiered.with(Assumption.MEMORY_LOSS, 1).once(), LOST_WORK, 11 + 80);
    }

    /** At 268 step 14 is 3 s old. Then 75 s of downtime and a 4 s restart. */
    @Test
    void checkpointlessRecoveryLosesOnlyTheStepUnderWay() {
        assertRun(
                job().recovery(Recovery.CHECKPOINTLESS)
                        .with(Assumption.FAST_RESTART, 4)
                        .failingAt(268)
                        .once(),
                445 + 3 + 79,
                5270,
                1);
    }

    /** At 110 nothing has been loaded, so the start after the downtime is a whole one. */
    @Test
    void checkpointlessRecoveryNeedsAStateToCopy() {
        assertRun(
                job().recovery(Recovery.CHECKPOINTLESS)
                        .with(Assumption.FAST_RESTART, 4)
                        .failingAt(110)
                        .once(),
                445 + 10 + 75,
                5300,
                1);
    }

    /**
     * Noticed at 255, the node is back at 355. From 285 eight nodes make five steps of 12.5 s and save. From 355: a start,
     * 15 steps and 2 saves.
     */
    @Test
    void anElasticJobWorksShortHandedUntilTheNodeIsBack() {
        Outcome run = job().recovery(Recovery.ELASTIC)
                .with(Assumption.REPLACE, 100)
                .failingAt(240)
                .once();

        assertRun(run, 355 + 30 + 160, 5450, 1);
        assertLine(run, TRAINING, 300);
    }

    /** The wait is 200 times the run, but the limit is on the hours billed. */
    @Test
    void waitingForAResubmissionIsNeitherBilledNorAReasonToStop() {
        Outcome run = job().attempts(1)
                .with(Assumption.RESUBMIT, 89_000)
                .failingAt(250)
                .once();

        assertRun(run, 445 + 15 + 105 + 89_000, 5650, 1);
        assertThat(run.stopped()).isZero();
    }

    @Test
    void aRunIsStoppedAtTwentyTimesItsCalmHoursAndCountsAsLate() {
        Outcome run = job().with(Assumption.REPLACE, 1e6).failingAt(250).once();

        assertRun(run, 20 * 445, 200 * 445, 1);
        assertThat(run.stopped()).isEqualTo(1);
        assertThat(run.onTime()).isZero();
    }

    /** Steps of 1,000 s on the small window take 68 times the run at full size, with no failure to blame. */
    @Test
    void aJobThatIsOnlySlowOnFewNodesIsNotStopped() {
        RunModel model = job().window(Sketch.onDemand(0, Sketch.NEVER, Window.Entry.SETUP, 1, 1))
                .model()
                .withTraining(train -> {
                    Pace full = train.paces().get(0);
                    return new Stage.Train(
                            "train",
                            0,
                            30,
                            false,
                            Uncertain.exactly(1),
                            List.of(full, new Pace(1, 1, Uncertain.exactly(1000), full.saves())));
                });

        assertRun(Simulator.run(model, Draws.fresh(1, 1), Workers.single()), 30_145, 30_145, 0);
    }

    private static void assertRun(Outcome run, double seconds, double usd, int interruptions) {
        assertThat(run.hours().mean() * 3600).as("seconds").isCloseTo(seconds, within(1e-6));
        assertThat(run.costUsd().mean()).as("dollars").isCloseTo(usd, within(1e-6));
        assertThat(run.interruptions()).isEqualTo(interruptions);
    }

    private static void assertLine(Outcome run, HourLine line, double seconds) {
        assertThat(run.hours(line) * 3600).as(line.key()).isCloseTo(seconds, within(1e-6));
    }
}
