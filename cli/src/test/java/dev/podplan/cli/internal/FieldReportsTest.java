package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users and frameworks have reported of their own runs, against {@code estimate}. Each row links to its source. */
class FieldReportsTest {
    private static final Path REPORTS = Path.of("src/test/resources/field");

    @TempDir
    Path folder;

    /**
     * Three reports disagree. Qwen2-7B with LoRA at 32k tokens is predicted at 71 of 78 GiB, so one more copy of the logits
     * would explain its failure. gpt-oss-20b on B200 probably had no fused attention. And Llama 2 70B on 8 A100s kept a paged
     * optimizer in host memory, which its scenario does not state.
     */
    @Test
    void allButThreeReportsAgreeOnTheFit() throws IOException {
        List<String[]> reports = rows("reported-outcomes.tsv", "\t");

        assertThat(reports).hasSize(21);
        assertThat(reports.stream()
                        .filter(report ->
                                !estimate(report[4]).text("jobs.0.fits").equals(report[1]))
                        .map(report -> report[0]))
                .containsExactly("lf-4642", "nemo-14712", "tune-987");
    }

    @ParameterizedTest
    @ValueSource(strings = {"lf-9374", "lf-9147", "qwen3-1278-z3"})
    void expertsUnderZero3AreWithinAFactorOfFourAndDrawAWarning(String id) throws IOException {
        String[] report = rows("reported-outcomes.tsv", "\t").stream()
                .filter(row -> row[0].equals(id))
                .findFirst()
                .orElseThrow();

        Run run = estimate(report[4]);

        assertThat(run.number("jobs.0.step_seconds") / Double.parseDouble(report[2]))
                .isBetween(0.25, 4.0);
        assertThat(span(run)).isGreaterThan(4);
        assertThat(run.each("warnings", "code")).contains("untuned-experts");
    }

    @Test
    void publishedStepsOfGrpoLieInsideRangesOfLessThanThreefold() throws IOException {
        List<String[]> steps = rows("rl-runs.csv", ",");

        assertThat(steps).hasSize(9).allSatisfy(step -> {
            Run run =
                    estimate("""
                    jobs: [{model: %s, objective: grpo, framework: megatron, steps: 5, prompts_per_step: %s,
                            samples_per_prompt: %s, sequence_length: %s, response_tokens: %s}]
                    cluster: {nodes: %d}
                    """.formatted(step[2], step[4], step[5], step[6], step[7], Integer.parseInt(step[3]) / 8));
            double ratio = run.number("jobs.0.step_seconds") / Double.parseDouble(step[8]);

            assertThat(span(run)).as(step[0]).isLessThan(3);
            assertThat(ratio).as(step[0]).isBetween(1 / Math.sqrt(span(run)), Math.sqrt(span(run)));
        });
    }

    private Run estimate(String scenario) {
        return Scenarios.json(folder, "estimate", scenario);
    }

    /** P90 over P10. */
    private static double span(Run run) {
        return run.number("jobs.0.tokens_per_gpu_second.p90") / run.number("jobs.0.tokens_per_gpu_second.p10");
    }

    private static List<String[]> rows(String file, String separator) throws IOException {
        return Files.readAllLines(REPORTS.resolve(file)).stream()
                .skip(1)
                .map(line -> line.split(separator, -1))
                .toList();
    }
}
