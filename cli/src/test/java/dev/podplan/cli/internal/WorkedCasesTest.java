package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.Shared;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenarios whose answers follow from the simulation rules alone, by closed form or step by step. */
class WorkedCasesTest {
    private static final String BOTH = "purchase.options=on-demand,training-plan";

    static Path file(String name) {
        return Shared.root().resolve("cli/src/test/resources/cases/" + name);
    }

    private static Run run(String command, String name, String... settings) {
        List<Object> args = new ArrayList<>(List.of(command, file(name + ".yaml"), "--format", "json"));
        Stream.of(settings).forEach(setting -> args.addAll(List.of("--set", setting)));
        return Run.of(args.toArray());
    }

    @Test
    void calmCostsTheSameInEveryRun() {
        Run run = run("simulate", "calm");
        for (String figure : List.of("mean", "p10", "p90")) {
            assertThat(run.number("hours." + figure)).isCloseTo(28.1111, within(1e-4));
            assertThat(run.number("cost_usd." + figure)).isCloseTo(7736.18, within(0.005));
        }
    }

    @Test
    void failuresMatchTheClosedForm() {
        Run run = run("simulate", "failures");
        assertThat(run.number("hours.mean")).isCloseTo(749.92, within(4 * run.number("hours.std_error")));
        assertThat(run.number("cost_usd.mean")).isCloseTo(12_679_933, within(4 * run.number("cost_usd.std_error")));
        assertThat(run.number("interruptions")).isCloseTo(31.55, within(0.25));
    }

    @Test
    void intervalIsTheExactOptimum() {
        Run run = run("plan", "interval");
        assertThat(run.number("plan.jobs.0.checkpoint.every_steps")).isEqualTo(697);
        assertThat(run.number("hours.mean")).isCloseTo(786.46, within(4 * run.number("hours.std_error")));
    }

    @Test
    void marginBuysTheShortestPlanThatHoldsTheRun() {
        Run run = run("plan", "margin");
        assertThat(run.number("plan.purchase.days")).isEqualTo(14);
        assertThat(run.number("within_reservation")).isCloseTo(0.949, within(0.008));
        assertThat(run.number("cost_usd.mean")).isCloseTo(295_200, withinPercentage(0.1));
        assertThat(run.text("plan.purchase.assured")).isEqualTo("true");
        assertThat(run.each("alternatives", "role")).contains("on-demand", "lean-plan", "whole-plan");
        assertThat(run("simulate", "margin", "purchase.days=13").number("within_reservation"))
                .isCloseTo(0.842, within(0.012));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void marginWithATailBuysTenDaysWhateverTheSeed(int seed) {
        Run run = run("plan", "margin", BOTH, "seed=" + seed);
        assertThat(run.number("plan.purchase.days")).isEqualTo(10);
        assertThat(run.number("cost_usd.mean")).isCloseTo(254_100, withinPercentage(0.4));
        assertThat(run.each("plan.purchase.segments", "kind")).containsExactly("training-plan", "on-demand");
        assertThat(run.each("warnings", "code")).contains("capacity-not-assured", "estimated-plan");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "deadline=14d | split | 241.27 | 160000",
                "deadline=9d | eight-days | 191.12 | 167835.52",
                BOTH + " | seven-days | 192.27 | 148085"
            })
    void offerings(String setting, String bought, double hours, double cost) {
        Run run = run("reserve", "offerings", setting);
        assertThat(run.code()).isZero();
        assertThat(run.each("plan.purchase.offerings", "")).containsExactly(bought);
        assertThat(run.number("hours.mean")).isCloseTo(hours, within(0.005));
        assertThat(run.number("cost_usd.mean")).isCloseTo(cost, within(0.5));
        assertThat(run.text("memo.commands.0"))
                .startsWith("aws sagemaker create-training-plan")
                .endsWith("--training-plan-offering-id " + bought);
    }

    @Test
    void everyOfferingGetsAVerdictAndAReason() {
        Run run = run("reserve", "offerings");
        assertThat(run.each("offerings", "verdict")).containsExactly("rejected", "possible", "buy", "rejected");
        assertThat(run.text("offerings.0.reason")).startsWith("too short");
        assertThat(run.text("offerings.1.reason")).startsWith("dearer by $7,840");
        assertThat(run.text("offerings.3.reason")).startsWith("wrong target");
    }

    @Test
    void aLimitThatCannotBeMetShowsTheClosestPlanAndExitsWith3() {
        Run run = run("reserve", "offerings", "deadline=5d");
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.each("missed_limits", "")).containsExactly("deadline");
        assertThat(run.each("offerings", "verdict")).containsOnly("rejected");
        assertThat(run.each("memo.commands", "")).isEmpty();
        assertThat(run("plan", "calm", "budget=$7k").each("missed_limits", "")).containsExactly("budget");
        assertThat(run("simulate", "calm", "budget=$7k").code()).isZero();
    }

    @Test
    void aRunThatCannotFinishIsStoppedAtTwentyTimesItsHours() {
        Run run = run("simulate", "failures", "failures.rate=100000", "failures.detect=0", "failures.replace=0");
        double calmHours = (600 + 254_400 * 10 + 800 * 60) / 3600.0;
        assertThat(run.number("hours.mean")).isCloseTo(20 * calmHours, within(0.01));
        assertThat(run.number("on_time")).isZero();
        assertThat(run.each("warnings", "code")).contains("runs-stopped");
    }
}
