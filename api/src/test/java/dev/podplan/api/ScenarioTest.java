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
import java.util.Map;
import java.util.OptionalDouble;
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
    void aScenarioIsReadFromTextAndItsProblemsComeInParts() throws IOException {
        String text = Files.readString(file);
        assertThat(Scenario.parse(text, folder).simulate().costUsd().mean()).isCloseTo(2000, within(1e-6));

        assertThatExceptionOfType(ScenarioException.class)
                .isThrownBy(() -> Scenario.parse(text.replace("runs: 20", "runs: many"), folder)
                        .plan())
                .satisfies(e -> assertThat(e.details())
                        .singleElement()
                        .returns("runs", ScenarioException.Detail::key)
                        .returns(2, ScenarioException.Detail::line)
                        .matches(detail -> detail.message().contains("many")));
    }

    /** A day of 4 nodes is billed as 23 hours at $40. */
    @Test
    void theFeeIsGivenAsListedAndAsPaidAndWarningsHaveCodes() {
        Result result = Scenario.load(file)
                .with("purchase.days", "1")
                .with("prices.training_plan", "40")
                .with("tax", "10%")
                .simulate();

        assertThat(result.upfrontUsd()).isEqualTo(3680);
        assertThat(result.nonRefundableUsd()).isCloseTo(4048, within(1e-6));
        assertThat(result.warnings().get(result.warningCodes().indexOf("estimated-plan")))
                .contains("not a quote");
    }

    /** $1,000 buys five hours: 170 steps and the save. */
    @Test
    void affordAndEstimateGiveTheFiguresWorkedOutAbove() throws IOException {
        Affordable affordable = Scenario.load(file)
                .with("purchase.options", "on-demand")
                .with("budget", "1000")
                .afford();

        assertThat(affordable.steps()).isEqualTo(170);
        assertThat(affordable.plan().costUsd().mean()).isCloseTo(1000, within(1e-6));
        assertThat(affordable.writeReport(folder.resolve("out"))).contains(folder.resolve("out/affordable.csv"));
        assertThat(Scenario.load(file).with("cluster.nodes", "4,8").estimate().jobs())
                .extracting(Estimate.Job::stepSeconds)
                .containsExactly(OptionalDouble.of(100), OptionalDouble.empty());
    }

    @Test
    void whatIfsTakeScenariosSavedResultsAndVariations() throws IOException {
        Scenario scenario = Scenario.load(file);
        Scenario saved = Scenario.load(Files.writeString(
                folder.resolve("saved.json"), scenario.simulate().json()));

        assertThat(saved.compare(scenario.with("prices.on_demand", "60"), saved.with("tax", "10%"))
                        .costUsd())
                .extracting(cost -> Math.round(cost.mean()))
                .containsExactly(2000L, 2400L, 2200L);
        Sweep sweep = scenario.sweep("prices.on_demand=60,40");
        assertThat(sweep.cheapest()).contains(Map.of("prices.on_demand", "40"));
        assertThat(sweep.costUsd().values())
                .extracting(cost -> Math.round(cost.mean()))
                .containsExactly(2400L, 1600L);
    }

    @Test
    void aPriceDoesNotFollowTheCaseThatChangesItsRegion() {
        Scenario listed = Scenario.load(file).with("prices.on_demand", "");
        Scenario stated = listed.with("prices.on_demand", "60");

        assertThat(stated.compare(stated.with("region", "ap-northeast-1"))
                        .costUsd()
                        .get(1))
                .isEqualTo(listed.with("region", "ap-northeast-1").simulate().costUsd());
    }

    @Test
    void aReportNeverReplacesItsOwnScenario() throws IOException {
        Path out = folder.resolve("out");
        Scenario.load(file).simulate().writeReport(out);

        assertThatIOException()
                .isThrownBy(() -> Scenario.load(out.resolve("plan.yaml"))
                        .with("tax", "10%")
                        .simulate()
                        .writeReport(out))
                .withMessageContaining("plan.yaml");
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
