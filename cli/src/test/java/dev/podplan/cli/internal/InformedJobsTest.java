package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.workload.PilotDefaults;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a pilot does for its own job, and for the others. */
class InformedJobsTest {
    /** 11,921 and 23,842 steps. The model alone predicts about 57 s for either. */
    private static final String SIBLINGS = """
            start: 2027-01-11
            runs: 400
            jobs:
              - name: stage1
                model: llama-3.3-70b
                tokens: 100B
                sequence_length: 8192
                global_batch: 1024
                framework: megatron
                measured: {nodes: 16, step_time: 74s..76s}
              - name: stage2
                model: llama-3.3-70b
                tokens: 200B
                sequence_length: 8192
                global_batch: 1024
                framework: megatron
            cluster: {nodes: 16, spares: 0}
            """;

    private static final String UNMEASURED = "jobs.stage1.measured=";
    private static final String SMALLER = "jobs.stage2.model=llama-3.1-8b";

    @TempDir
    Path folder;

    private Run simulate(String scenario, String... settings) {
        return Scenarios.json(folder, "simulate", scenario, settings);
    }

    private static String assumed(Run run, String key, String field) {
        return run.each("assumptions", field).get(run.each("assumptions", "key").indexOf(key));
    }

    private static double step(Run run, int job) {
        return run.number("plan.jobs." + job + ".step_seconds");
    }

    /** 35,763 steps of 75 s are 31.04 days. */
    @Test
    void aJobWithTheSameModelAndStackRunsAtTheMeasuredSpeed() {
        Run run = Scenarios.json(folder, "plan", SIBLINGS, "purchase.options=training-plan");

        assertThat(step(run, 1)).isCloseTo(step(run, 0), within(1e-6)).isCloseTo(75, within(0.01));
        assertThat(run.number("hours.lines.training") / 24).isCloseTo(31.04, within(0.05));
        assertThat(run.number("hours.lines.field_factor")).isZero();
        assertThat(assumed(run, "jobs.stage2.step_time", "source")).contains("the measurement of job stage1");
        assertThat(run.each("warnings", "code")).contains("informed-by-measurement");
    }

    /** On one draw the total spans 50 s..100 s, a ratio of 2; on two it would span about 1.7. */
    @Test
    void itSharesTheMeasuredJobsDraw() {
        Run run = simulate(SIBLINGS, "jobs.stage1.measured.step_time=50s..100s", "runs=4000");

        assertThat(run.number("hours.p90") / run.number("hours.p10")).isCloseTo(2, within(0.06));
    }

    @Test
    void itTakesTheMeasuredJobsFactorUnlessItStatesOne() {
        String stated = "jobs.stage1.field_factor=1.1..1.2";

        assertThat(assumed(simulate(SIBLINGS, stated), "jobs.stage2.field_factor", "value"))
                .isEqualTo("1.1..1.2");
        assertThat(assumed(
                        simulate(SIBLINGS, stated, "jobs.stage2.field_factor=2"), "jobs.stage2.field_factor", "value"))
                .isEqualTo("2");
    }

    @Test
    void anotherModelMovesPartOfTheWay() {
        Run predicted = simulate(SIBLINGS, SMALLER, UNMEASURED);
        Run informed = simulate(SIBLINGS, SMALLER);
        double surprise = step(informed, 0) / step(predicted, 0);
        Function<Run, Uncertain> factor =
                run -> Quantities.uncertain(Quantities.NUMBER).parse(assumed(run, "jobs.stage2.field_factor", "value"));
        double share = PilotDefaults.limits().otherJobs();

        assertThat(surprise).isGreaterThan(1.2);
        assertThat(step(informed, 1) / step(predicted, 1)).isCloseTo(Math.pow(surprise, share), within(1e-6));
        assertThat(factor.apply(informed).median())
                .isCloseTo(Math.pow(factor.apply(predicted).median(), 1 - share), within(0.005));
        assertThat(assumed(informed, "jobs.stage2.step_time", "source")).contains("of the way", "job stage1");
    }

    @Test
    void aMeasurementOnOtherHardwareInformsNoOtherJob() {
        Run run = simulate(SIBLINGS, "jobs.stage1.measured.instance=p5en");

        assertThat(step(run, 1)).isEqualTo(step(simulate(SIBLINGS, UNMEASURED), 1));
        assertThat(run.each("warnings", "code")).doesNotContain("informed-by-measurement");
    }

    @ParameterizedTest
    @ValueSource(strings = {"seed=1", SMALLER, "progress={as_of: 2027-01-25, job: stage2, steps_done: 100}"})
    void aSavedPlanRepeatsItsFigures(String change) {
        Run planned = simulate(SIBLINGS, change);
        Run again = simulate(planned.text("plan_yaml"));

        assertThat(planned.each("warnings", "code")).contains("informed-by-measurement");
        assertThat(again.number("hours.p90")).isCloseTo(planned.number("hours.p90"), withinPercentage(1e-6));
    }

    @Test
    void aJobThatIsDoneStillInforms() {
        Run run = simulate(SIBLINGS, "progress={as_of: 2027-01-25, job: stage2, steps_done: 100}");

        assertThat(run.each("plan.jobs", "name")).containsExactly("stage2");
        assertThat(step(run, 0)).isCloseTo(75, within(0.01));
    }

    @Test
    void aSavedPlansBorrowedFactorFollowsItsSource() {
        String saved = simulate(SIBLINGS).text("plan_yaml");
        String key = "jobs.stage2.field_factor";

        assertThat(assumed(simulate(saved, "jobs.stage1.field_factor=1.5"), key, "value"))
                .isEqualTo("1.5");
        assertThat(assumed(simulate(saved, "cluster.instance=p5en"), key, "source"))
                .startsWith("fitted");
    }

    @Test
    void calibrateWritesAFactorUnlessTheUserHasGivenOne() {
        String range = "field_factor: " + PilotDefaults.fieldFactor().value();
        String plain = "start: 2027-01-11\nruns: 4\njobs: [{model: llama-3.1-8b, tokens: 1B}]\ncluster: {nodes: 2}\n";

        assertThat(calibrate(plain)).contains(range);
        assertThat(calibrate(simulate(plain).text("plan_yaml"))).contains(range);
        assertThat(calibrate(plain.replace("1B", "1B, field_factor: 1.5")))
                .contains("field_factor: 1.5")
                .doesNotContain(range);
    }

    private String calibrate(String scenario) {
        Path log = Scenarios.write(folder, "pilot.csv", "step,step_seconds\n1,40\n2,30\n3,30\n4,30\n5,30\n");
        Run run = Run.of("calibrate", log, "--nodes", 2, "--scenario", Scenarios.write(folder, "draft.yaml", scenario));
        assertThat(run.code()).as(run.err()).isZero();
        return run.out();
    }
}
