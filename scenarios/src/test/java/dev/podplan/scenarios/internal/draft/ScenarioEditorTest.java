package dev.podplan.scenarios.internal.draft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioEditorTest {
    private static final Entry MEASURED = new Entry("job.measured", Map.of("step_time", "9s..11s"), "from a.log");
    private static final Entry RATE = new Entry("failures.rate", "3..6", "from\nb.txt");

    @Test
    void changesOnlyItsKeysAndKeepsEveryComment() {
        String edited = edit("""
                # \uD83D\uDE80 the plan
                jobs:
                  - name: a   # first
                    measured:
                      step_time: 5s  # a guess
                      nodes: 4
                    steps: 10

                  # later
                  - name: b
                cluster: {nodes: 4}
                # the end
                """);

        assertThat(edited).isEqualTo("""
                # \uD83D\uDE80 the plan
                jobs:
                  - name: a   # first
                    measured: {step_time: 9s..11s}  # calibrated: from a.log
                    # a guess
                    steps: 10

                  # later
                  - name: b
                cluster: {nodes: 4}
                failures:
                  rate: 3..6  # calibrated: from b.txt
                # the end
                """);
        assertThat(edit(edited)).isEqualTo(edited);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\n\t\"jobs\": [{\"steps\": 10}],\n\t\"failures\": {}\n}",
                "jobs: [{steps: 10}]\nfailures: {rate: 4, detect: 2m}",
                "failures:\njobs:\n- steps: 10\n  name: |\n    text\n",
                "{jobs: {steps: 10}}"
            })
    void editsEveryStyleOfFile(String text) {
        Section root = Section.root(Documents.parse(edit(text), "edited"), new Problems());

        Section job = root.sections("jobs").get(0);
        assertThat(job.get("steps", Words.TEXT)).isEqualTo("10");
        assertThat(job.section("measured").get("step_time", Words.TEXT)).isEqualTo("9s..11s");
        assertThat(root.section("failures").get("rate", Words.TEXT)).isEqualTo("3..6");
    }

    @Test
    void refusesToChangeWhatOtherJobsShare() {
        assertThatThrownBy(() -> edit("jobs:\n  - &base {steps: 10}\n  - *base\n"))
                .hasMessageContaining("anchors");
    }

    private static String edit(String text) {
        ScenarioEditor editor = new ScenarioEditor(text, new Location("scenario.yaml", 0));
        editor.set(MEASURED, 0);
        editor.set(RATE, 0);
        return editor.text();
    }
}
