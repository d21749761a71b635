package dev.podplan.engine.internal.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.Story;
import dev.podplan.engine.internal.storage.CheckpointMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The simulator and {@link ClosedForm} against the exact results of Daly (2006) and Bougeret et al. (2011). */
class ClosedFormTest {
    private static final int SEGMENTS = 200;

    @ParameterizedTest
    @CsvSource({
        // MTBF, save, restart, downtime, best work, work used, mean time, failures a segment
        "86400,  60, 600, 1200, 3180.06, 3180, 3370.697, 0.038478",
        "36000, 300, 600, 1800, 4449.77, 4450, 5421.101, 0.143415",
        "10800,  20, 300,  600,  644.00,  644,  743.245, 0.065197",
        " 3600, 600, 600,  300, 1699.23, 1699, 4118.234, 1.055957"
    })
    void segmentsTakeTheirExpectedTime(
            double mtbf,
            double save,
            double restart,
            double downtime,
            double best,
            int work,
            double time,
            double failures) {
        ClosedForm form = new ClosedForm(1 / mtbf, restart, downtime);
        assertThat(form.bestWork(save)).isCloseTo(best, within(0.005));
        assertThat(form.expected(work + save)).isCloseTo(time, within(0.0005));

        Outcome outcome = new Sketch((long) SEGMENTS * work, 1, work, save)
                .mtbf(mtbf)
                .with(Assumption.RESTART, restart)
                .with(Assumption.REPLACE, downtime)
                .run(10_000);

        double firstStart = (mtbf + downtime) * Math.expm1(restart / mtbf);
        assertThat(outcome.hours().mean())
                .isCloseTo(
                        (firstStart + SEGMENTS * time) / 3600,
                        within(4 * outcome.hours().stdError()));
        assertThat(outcome.interruptions())
                .isCloseTo(SEGMENTS * failures + firstStart / (mtbf + downtime), withinPercentage(1.5));
    }

    /** A save that is durable {@code G} after its stall multiplies the useful share by {@code exp(-G/M)}. */
    @ParameterizedTest
    @CsvSource({"21600, 5, 60, 460", "21600, 5, 600, 900", "3600, 10, 300, 300"})
    void asyncSavesPayForTheirLag(double mtbf, double stall, double lag, int work) {
        Outcome outcome = new Sketch(20_000L * work, 1, work, lag)
                .background(CheckpointMode.ASYNC, stall, work)
                .mtbf(mtbf)
                .with(Assumption.RESTART, 600)
                .with(Assumption.REPLACE, 1500)
                .run(300);

        double segment = Math.exp(600 / mtbf) * (mtbf + 1500) * Math.expm1((work + stall) / mtbf);
        assertThat(outcome.goodput()).isCloseTo(Math.exp(-lag / mtbf) * work / segment, within(0.001));
    }

    /** With unbilled gaps, reclaims are failures without downtime. */
    @ParameterizedTest
    @CsvSource({"7200, 890, 0.806", "28800, 1819, 0.918"})
    void spotWithoutNoticeIsPoissonFailureWithoutDowntime(double life, int work, double useful) {
        Outcome outcome = new Sketch(2000L * work, 1, work, 60)
                .with(Assumption.RESTART, 600)
                .spot(0, life, 5000)
                .run(400);

        assertThat(outcome.goodput()).isCloseTo(useful, within(0.002));
        assertThat(outcome.hours(HourLine.WAITING) * 3600 / (outcome.interruptions() + 1))
                .isCloseTo(5000, withinPercentage(2));
    }

    /** A spell yields all that is left after a start and one save: {@code M exp(-(R + C)/M)} on average. */
    @Test
    void spotWithANoticeThatFitsLosesNoWork() {
        Outcome outcome = new Sketch(2_000_000, 1, 2_000_000, 60)
                .with(Assumption.RESTART, 600)
                .spot(120, 7200, 5000)
                .run(400);

        assertThat(outcome.goodput()).isCloseTo(Math.exp(-660.0 / 7200), within(0.002));
    }

    /** Free saves and restarts make the exposed time exactly the work, in which a stationary process has work/MTBF events. */
    @ParameterizedTest
    @ValueSource(doubles = {0.5, 0.7, 1, 2})
    void weibullGapsKeepTheRateEvenInAShortRun(double shape) {
        Outcome outcome =
                new Sketch(20_000, 1, 1, 0).mtbf(10_000).weibull(shape).run(40_000);

        assertThat(outcome.interruptions()).isCloseTo(2, within(0.05));
    }

    @Test
    void aJobOnAQuarterOfTheFleetMeetsAQuarterOfItsFaults() {
        var hourly = new FailurePolicy.FaultTrace(new double[] {1800.5}, 3600, 4 * Sketch.NODES);

        assertThat(new Sketch(360_000, 1, 1, 0).replaying(hourly).run(2000).interruptions())
                .isCloseTo(25, within(0.4));
    }

    /** A year of work with an interruption every minute: ten million in each run, if they were all played. */
    @ParameterizedTest
    @ValueSource(strings = {"poisson", "never saves", "weibull", "checkpointless", "rollbacks", "spot"})
    void aHopelessRunIsNotPlayedOut(String kind) {
        long steps = 3_000_000;
        long every = kind.equals("never saves") ? steps : 360;
        Sketch sketch = new Sketch(steps, 10, every, 60).with(Assumption.RESTART, 600);
        switch (kind) {
            case "weibull" -> sketch.mtbf(60).weibull(0.7);
            case "checkpointless" ->
                sketch.mtbf(60).recovery(Recovery.CHECKPOINTLESS).with(Assumption.FAST_RESTART, 600);
            case "rollbacks" -> sketch.with(Assumption.ROLLBACK_EVERY, 60);
            case "spot" -> sketch.spot(0, 60, 60);
            default -> sketch.mtbf(60);
        }

        Outcome outcome = sketch.run(100);
        Story played = Simulator.story(sketch.model(), Draws.fresh(1, 1), 0);

        double allowed = 20 * (600 + 10.0 * steps + 60 * Math.ceil((double) steps / (double) every));
        assertThat(played.interruptions()).hasSizeLessThan(20_000);
        assertThat(outcome.stopped()).isEqualTo(1);
        assertThat(outcome.costUsd().mean()).isCloseTo(Sketch.NODES * allowed, withinPercentage(1e-6));
        assertThat(outcome.interruptions()).isCloseTo(allowed / 60, withinPercentage(3));
    }

    /** Half the allowed time is enough on average, at about 30 failures a save. */
    @Test
    void aSlowRunThatCanFinishIsPlayedOut() {
        Outcome outcome = new Sketch(100, 3500, 1, 100).mtbf(1000).run(200);

        assertThat(outcome.stopped()).isZero();
        assertThat(outcome.hours().mean())
                .isCloseTo(
                        100 * 1000 * Math.expm1(3.6) / 3600,
                        within(4 * outcome.hours().stdError()));
    }
}
