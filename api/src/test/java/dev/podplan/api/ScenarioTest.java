package dev.podplan.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.example.PlanExample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioTest {
    private static final Path ROOT = Path.of(System.getProperty("podplan.root"));

    @TempDir
    private Path folder;

    private Path file;

    /** 350 steps of 100 s and one save of 1,000 s are ten hours, on 4 nodes at $50. */
    @BeforeEach
    void writeScenario() throws IOException {
        file = Files.writeString(folder.resolve("scenario.yaml"), """
                start: 2027-01-11T00:00Z
                runs: 20
                jobs:
                  - steps: 350
                    measured: {nodes: 4, step_time: 100s}
                    checkpoint: {every: 350 steps, save_time: 1000s, load_time: 0}
                cluster: {nodes: 4, spares: 0, controller: none, setup_time: 0}
                storage: none
                failures: {rate: 0, restart: 0}
                prices: {on_demand: $50}
                """);
    }

    @Test
    void theHeadlineFiguresAreThoseWorkedOutAbove() {
        Result result = Scenario.load(file).simulate();
        assertThat(result.nodes()).isEqualTo(4);
        assertThat(result.purchase()).isEqualTo("on-demand");
        assertThat(result.costUsd().p90()).isCloseTo(2000, within(1e-6));
        assertThat(result.finishP50()).isEqualTo(Instant.parse("2027-01-11T10:00:00Z"));
        assertThat(result.json()).contains("\"mean\": 2000,");
    }

    @Test
    void aMissedLimitIsAResultAndAChangeLeavesTheOriginalAlone() {
        Scenario scenario = Scenario.load(file);
        Result late = scenario.with("deadline", "9h").plan();
        assertThat(late.meetsLimits()).isFalse();
        assertThat(late.onTime()).isZero();
        assertThat(scenario.plan().meetsLimits()).isTrue();
    }

    @Test
    void failuresArriveAsThisPackagesOwnExceptions() {
        Scenario scenario = Scenario.load(file);
        assertThatExceptionOfType(ScenarioException.class)
                .isThrownBy(() ->
                        scenario.with("budget", "lots").with("dedline", "9h").plan())
                .satisfies(e -> assertThat(e.problems()).hasSize(2));
        assertThatExceptionOfType(ScenarioException.class)
                .isThrownBy(() -> scenario.with("cluster.nodes", "").simulate())
                .withMessageContaining("needs one node count");
        assertThatExceptionOfType(ScenarioException.class)
                .isThrownBy(() -> Scenario.load(folder.resolve("absent.yaml")));
        assertThatIOException().isThrownBy(() -> scenario.simulate().writeReport(file));
    }

    @Test
    void theExampleRunsAndIsTheOneInTheDocs() throws IOException {
        PlanExample.main(new String[] {file.toString(), folder.resolve("report").toString()});
        assertThat(Scenario.load(folder.resolve("report/plan.yaml"))
                        .simulate()
                        .costUsd()
                        .mean())
                .isCloseTo(2000, within(1e-6));
        assertThat(folder.resolve("report/report.html")).isNotEmptyFile();
        String shown = Files.readString(ROOT.resolve("docs/java-api.md")).split("```(java)?", -1)[1];
        assertThat(Files.readString(ROOT.resolve("api/src/test/java/dev/podplan/example/PlanExample.java")))
                .containsIgnoringWhitespaces(shown);
    }
}
