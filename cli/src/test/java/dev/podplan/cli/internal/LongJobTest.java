package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** SageMaker stops a training job after 28 days. A day is 8,640 steps here. */
class LongJobTest {
    private static final String JOBS = "cluster.platform=training-job";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"30, once", "63, 2 times"})
    void aLongerJobMustBeSubmittedAgain(int days, String times) {
        assertThat(simulate(JOBS, steps(days)).each("warnings", "message"))
                .anyMatch(message -> message.contains("job train takes up to " + days + " days")
                        && message.contains("again from its checkpoint, " + times + "."));
    }

    /** At the median it takes 25 days, and at the P90 of 12.5 s a step over 31. */
    @Test
    void theLengthThatCountsIsThatAtTheConfidence() {
        String range = "jobs.train.measured.step_time=8s..12.5s";

        assertThat(simulate(JOBS, steps(25), range, "runs=400").each("warnings", "code"))
                .contains("job-too-long");
        assertThat(simulate(JOBS, steps(25), range, "runs=400", "confidence=50%")
                        .each("warnings", "code"))
                .doesNotContain("job-too-long");
    }

    @Test
    void neitherAWaitNorHyperPodDrawsIt() {
        assertThat(simulate(JOBS, steps(27), "purchase.on_demand_wait=5d").each("warnings", "code"))
                .doesNotContain("job-too-long");
        assertThat(simulate(steps(63)).each("warnings", "code")).doesNotContain("job-too-long");
    }

    private static String steps(int days) {
        return "jobs.train.steps=" + days * 8640;
    }

    private Run simulate(String... settings) {
        return Scenarios.json(folder, "simulate", Scenarios.PLAIN, settings);
    }
}
