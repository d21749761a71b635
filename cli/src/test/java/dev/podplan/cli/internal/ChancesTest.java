package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.Shared;
import dev.podplan.engine.internal.units.Uncertain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stated chance counts on nothing that may not come, or else says so. */
class ChancesTest {
    /** 100 to 121 hours on 4 nodes, as a P10 and a P90. A day of reserved nodes costs four fifths of on-demand. */
    private static final String RUN = """
            start: 2027-01-11T11:30Z
            deadline: 10d
            runs: 4000
            jobs:
              - name: train
                steps: 36000
                measured: {nodes: 4, step_time: 10s..12.1s}
                checkpoint: {every: 360 steps, save_time: 0s, load_time: 0s}
            cluster: {nodes: 4, spares: 0, controller: none, setup_time: 0}
            storage: none
            failures: {rate: 0, restart: 0}
            prices: {on_demand: $50, training_plan: $40}
            """;

    private static final String MODEL = """
            start: 2027-01-11T11:30Z
            runs: 1000
            jobs: [{name: pretrain, model: llama-3.1-70b, tokens: 100B, sequence_length: 8192, global_batch: 512}]
            cluster: {nodes: 16}
            """;

    @TempDir
    Path folder;

    /** The share of runs that take at most so many hours: log-normal around 110, with 121 as its P90. */
    private static double doneWithin(double hours) {
        return new NormalDistribution().cumulativeProbability(Math.log(hours / 110) / (Math.log(1.1) / Uncertain.Z90));
    }

    private Run plan(String... settings) {
        return Scenarios.json(folder, "plan", RUN, settings);
    }

    private String text(String command, String scenario, Object... arguments) {
        Path file = Scenarios.write(folder, "scenario.yaml", scenario);
        return Run.of(Stream.concat(Stream.of(command, file), Stream.of(arguments))
                        .toArray())
                .out()
                .replaceAll("\\s+", " ");
    }

    /** The P90 of 50 fresh runs of 125 to 250 days lies weeks from the one that the search saw. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aLongPlanThatProvesTooShortIsLengthenedUntilItIsAssured(int seed) {
        Run run = plan("jobs.train.measured.step_time=300s..600s", "deadline=", "runs=50", "seed=" + seed);

        assertThat(run.text("plan.purchase.assured")).isEqualTo("true");
        assertThat(run.number("within_reservation")).isGreaterThanOrEqualTo(0.9);
    }

    @Test
    void theAssuredPurchaseWinsAndTheLeanerOneIsShownWithItsSavingAndItsRisk() {
        Run run = plan();

        // Five days hold 119 hours, which is 85% of runs, so it takes six.
        assertThat(run.number("plan.purchase.days")).isEqualTo(6);
        assertThat(run.text("plan.purchase.assured")).isEqualTo("true");
        assertThat(run.each("conditions", "code")).containsExactly("needs-quote");
        assertThat(run.each("alternatives", "reason"))
                .anyMatch(reason ->
                        reason.matches("would save \\$[\\d,]+, but \\d+% of its runs need on-demand nodes.*"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "purchase.options=on-demand,training-plan",
                "purchase.on_demand_wait=0",
                "purchase.on_demand_chance=100%"
            })
    void aScenarioThatVouchesForOnDemandNodesGetsTheCheapestPurchaseWithItsCondition(String vouching) {
        Run run = plan(vouching);

        double days = run.number("plan.purchase.days");
        assertThat(days).isLessThan(6);
        assertThat(run.each("conditions", "code")).containsExactly("needs-quote", "needs-on-demand");
        assertThat(run.number("on_time")).isEqualTo(1);
        assertThat(run.number("on_time_without_on_demand")).isCloseTo(doneWithin(24 * days - 1), offset(0.02));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4   |                                                   | false
            4,8 |                                                   | true
            4   | , reservation: {nodes: 2, end: 2027-01-20T11:30Z} | true
            """)
    void aRunUnderWayHoldsOnlyTheOnDemandNodesThatItIsKnownToBeOn(String nodes, String held, boolean asks) {
        Run run = plan(
                "cluster.nodes=" + nodes,
                "purchase.options=on-demand",
                "runs=100",
                "jobs.train.measured=[{nodes: 4, step_time: 10s}, {nodes: 8, step_time: 4s}]",
                "progress={as_of: 2027-01-12T11:30Z, steps_done: 8000" + (held == null ? "" : held) + "}");

        assertThat(run.each("conditions", "code").contains("needs-on-demand")).isEqualTo(asks);
    }

    @Test
    void aRunOnAReservationCannotLeaveItForOnDemandNodesWithoutAskingForThem() {
        Run run = plan(
                "runs=100",
                "deadline=4.9d",
                "purchase.offerings=[{id: late, nodes: 4, start: 2027-02-01T11:30Z, end: 2027-02-05T11:30Z, upfront: $15000}]",
                "progress={as_of: 2027-01-12T11:30Z, steps_done: 12000, reservation: {nodes: 4, end: 2027-01-13T11:30Z}}");

        assertThat(run.each("plan.purchase.segments", "kind")).containsExactly("training-plan", "on-demand");
        assertThat(run.each("conditions", "code")).containsExactly("needs-on-demand");
    }

    @Test
    void aTypeThatIsNotScarceNeedsNoVouching() {
        Run run = Scenarios.json(folder, "plan", RUN.replace("cluster: {", "cluster: {instance: g5.48xlarge, "));

        assertThat(run.number("plan.purchase.days")).isLessThan(6);
        assertThat(run.each("conditions", "code")).containsExactly("needs-quote");
    }

    @Test
    void whereNoAssuredPurchaseMeetsTheLimitsTheFirstSentenceGivesTheCondition() {
        // Six days cost $22,880. Five and a tail stay under $22,000 in 97% of runs.
        Run run = plan("budget=22000");

        assertThat(run.code()).isZero();
        assertThat(run.each("conditions", "code")).contains("needs-on-demand");
        assertThat(text("plan", RUN, "--budget", 22_000))
                .matches("[^$]*, provided that on-demand nodes can be had\\. Expect.*");
    }

    @Test
    void aRunThatEndsWithinADayIsExempt() {
        Run run = plan("jobs.train.steps=1000");

        assertThat(run.each("plan.purchase.segments", "kind")).containsExactly("on-demand");
        assertThat(run.each("conditions", "code")).containsExactly("needs-on-demand");
    }

    @Test
    void whereOnDemandIsRuledOutNoChanceCountsOnIt() {
        Run run = Scenarios.json(
                folder,
                "simulate",
                RUN,
                "purchase.options=training-plan",
                "purchase.days=5",
                "budget=1M",
                "confidence=80%");

        assertThat(run.number("on_time"))
                .isCloseTo(doneWithin(119), offset(0.02))
                .isEqualTo(run.number("on_time_without_on_demand"));
        assertThat(run.number("within_budget")).isEqualTo(run.number("on_time"));
        assertThat(Scenarios.json(folder, "simulate", run.text("plan_yaml")).text("on_time"))
                .isEqualTo(run.text("on_time"));
    }

    @Test
    void theSlowestStepThatMeetsTheLimitsDoesNotCountOnItEither() {
        Run run = Scenarios.json(folder, "reserve", RUN, "purchase.options=training-plan");

        // Six days hold 143 hours, which is 1.3 times the median of 110.
        assertThat(run.number("memo.limits_hold_up_to_step_factor")).isCloseTo(1.3, offset(0.002));
    }

    @Test
    void aRunThatGetsNoOnDemandNodesIsLate() {
        Run run = Scenarios.json(folder, "simulate", RUN, "purchase.days=5", "purchase.on_demand_chance=40%");

        double alone = run.number("on_time_without_on_demand");
        assertThat(alone).isCloseTo(doneWithin(119), offset(0.02));
        assertThat(run.number("on_time")).isCloseTo(alone + 0.4 * (1 - alone), offset(1e-9));
    }

    @Test
    void withOnDemandNodesBesideAReservationTheSecondChanceIsThatOfTheReservationAlone() {
        // On its 2 reserved nodes the job takes 200 hours: inside the 239 that they last, but past a deadline of 8
        // days.
        String[] mixed = {
            "jobs.train.measured=[{nodes: 4, step_time: 10s}, {nodes: 2, step_time: 20s}]",
            "purchase.segments=[{kind: training-plan, nodes: 2, start: 2027-01-11T11:30Z, end: 2027-01-21T11:30Z, upfront: estimate},"
                    + " {kind: on-demand, nodes: 2, start: 2027-01-11T11:30Z, end: 2027-01-21T10:30Z}]",
            "purchase.on_demand_chance=50%"
        };

        Run loose = Scenarios.json(folder, "simulate", RUN, mixed);
        Run tight = Scenarios.json(folder, "simulate", RUN.replace("10d", "8d"), mixed);

        assertThat(List.of(loose.number("on_time_without_on_demand"), loose.number("on_time")))
                .containsExactly(1.0, 1.0);
        assertThat(List.of(tight.number("on_time_without_on_demand"), tight.number("on_time")))
                .containsExactly(0.0, 0.5);
    }

    @Test
    void theLatestStartIsTheLastThatMeetsTheDeadline() {
        // The P90 is 121 hours, so of the 240 to the deadline, four whole days are to spare.
        Run run = plan();

        assertThat(run.text("plan.purchase.latest_start")).isEqualTo("2027-01-15T11:30:00Z");
        assertThat(Scenarios.json(folder, "simulate", RUN, "purchase.days=6", "purchase.lead_time=4d")
                        .text("meets_limits"))
                .isEqualTo("true");
        assertThat(Scenarios.json(folder, "simulate", RUN, "purchase.days=6", "purchase.lead_time=5d")
                        .text("meets_limits"))
                .isEqualTo("false");
    }

    @Test
    void anEstimateIsARequestForAQuote() {
        Run run = plan();

        assertThat(run.text("quote_request.command"))
                .contains(
                        "--instance-count 4",
                        "--duration-hours 144",
                        "--start-time-after 2027-01-11T11:30:00Z",
                        "--end-time-before 2027-01-21T11:30:00Z");
        assertThat(run.number("quote_request.on_demand.mean_cost_usd"))
                .isCloseTo(4 * 50 * 110.3, withinPercentage(0.5));
        assertThat(run.each("warnings", "message"))
                .anyMatch(
                        text -> text.contains("2, 7, 21, 31, 34 and 55 days") && text.contains("one node and one day"));
        assertThat(text("plan", RUN, "--format", "markdown"))
                .contains(
                        "Go, subject to a quote",
                        "Nothing is to be paid until",
                        "If nothing is offered in time",
                        "All this holds only if AWS offers")
                .doesNotContain("Go.");
    }

    @Test
    void aRangeOfLeadTimesIsAllowedForAtTheConfidence() {
        assertThat(plan("deadline=40d", "purchase.lead_time=2d..20d").text("plan.purchase.segments.0.start"))
                .isEqualTo("2027-01-31T11:30:00Z");
        assertThat(plan("deadline=40d", "purchase.lead_time=2d..8d", "confidence=50%")
                        .text("plan.purchase.segments.0.start"))
                .isEqualTo("2027-01-15T11:30:00Z");
    }

    @Test
    void compareAndSweepShowBothChancesAndTheConditions() {
        assertThat(text("compare", RUN, "--change", "purchase.days=5"))
                .containsPattern("On time 100% 100% On reserved nodes alone 0% 8\\d%")
                .contains("Needs on-demand a quote, on-demand");
        assertThat(text("sweep", RUN, "--vary", "purchase.days=5,6"))
                .containsPattern("100% \\(8\\d%\\) a quote, on-demand")
                .contains("100% (100%) a quote");
        assertThat(Scenarios.json(folder, "sweep", RUN, "--vary=purchase.days=5,6")
                        .each("points.0.conditions", "code"))
                .contains("needs-on-demand");
    }

    @Test
    void spotCountsOnASaveAtTheNoticeOnlyWithAHandler() {
        String[] spot = {
            "purchase.options=spot",
            "prices.spot=20",
            "spot.life=3h",
            "jobs.train.checkpoint={save_time: 30s}",
            "runs=500"
        };
        Run plain = Scenarios.json(folder, "simulate", RUN, spot);
        Run handled = Scenarios.json(folder, "simulate", RUN + "spot: {handler: true}\n", spot);

        // Daly's interval for a save of 30 s and a life of 3 h is sqrt(2 × 30 × 10,800) = 805 s, or about 71 steps.
        assertThat(plain.number("plan.jobs.0.checkpoint.every_steps")).isBetween(65.0, 78.0);
        assertThat(handled.number("plan.jobs.0.checkpoint.every_steps")).isGreaterThan(1000);
        assertThat(plain.each("conditions", "code")).containsExactly("needs-spot");
    }

    @Test
    void aSpotLifeTooShortToStartInIsRefusedWithoutBeingSimulated() {
        Run run = Run.of(
                "plan",
                Scenarios.write(folder, "scenario.yaml", MODEL),
                "--set",
                "purchase.options=spot",
                "--set",
                "prices.spot=20",
                "--set",
                "spot.life=1m");

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("spot.life", "would never finish");
    }

    @Test
    void aLargeSpotPoolDoesNotLiveAsLongAsASmallOne() {
        DoubleUnaryOperator perHeldHour = nodes -> {
            Run run = Scenarios.json(
                    folder,
                    "simulate",
                    RUN,
                    "purchase.options=spot",
                    "prices.spot=20",
                    "runs=500",
                    "cluster.nodes=" + (int) nodes,
                    "jobs.train.measured.nodes=" + (int) nodes,
                    "jobs.train.checkpoint.every=10 steps");
            return run.number("interruptions") / (run.number("hours.mean") - run.number("hours.lines.waiting"));
        };

        assertThat(perHeldHour.applyAsDouble(36) / perHeldHour.applyAsDouble(4)).isBetween(3.8, 4.4);
    }

    @Test
    void anUndatedPriceIsNamedInTheFirstSentence() {
        String[] spot = {"--set", "cluster.platform=ec2", "--set", "purchase.options=spot", "--runs", "100"};

        assertThat(text("plan", MODEL, (Object[]) spot)).matches("[^$]*undated spot price[^$]*\\. Expect.*");
    }

    @Test
    void aPilotIsRecommendedAndSavesAboutWhatItSays() {
        Run blind = Scenarios.json(folder, "plan", MODEL);
        int nodes = (int) blind.number("pilot.nodes");
        double step =
                Scenarios.json(folder, "estimate", MODEL, "--nodes=" + nodes).number("jobs.0.step_seconds");

        // Follow the advice with a pilot that finds the typical speed of a real run, and plan again.
        double typical = step * (blind.number("hours.p50") / blind.number("hours.lines.training")) / 1.14;
        Path log = Scenarios.write(
                folder,
                "pilot.csv",
                "step,step_seconds\n"
                        + IntStream.rangeClosed(1, 30)
                                .mapToObj(i -> i + "," + typical + "\n")
                                .collect(Collectors.joining()));
        String piloted = Run.of(
                        "calibrate", log, "--nodes", nodes, "--scenario", Scenarios.write(folder, "blind.yaml", MODEL))
                .out();
        Run informed = Scenarios.json(folder, "plan", piloted);

        assertThat(blind.text("pilot.command")).contains("podplan calibrate", "--nodes " + nodes);
        assertThat(blind.number("pilot.cost_usd"))
                .isBetween(
                        nodes * 66.0 * blind.number("pilot.hours"), nodes * 66.1 * (blind.number("pilot.hours") + 1));
        assertThat(blind.number("cost_usd.mean") - informed.number("cost_usd.mean"))
                .isCloseTo(blind.number("pilot.saves_usd"), withinPercentage(30));
        assertThat(informed.number("hours.p90") / informed.number("hours.p50")).isLessThan(1.25);
    }

    @Test
    void aPlanOfTheFirstReleaseKeepsItsAssumptionsAndSaysHowToGetTodays() throws IOException {
        String old = Files.readString(Shared.root().resolve("cli/src/test/resources/version-1/plan.yaml"));
        String unmeasured = old.replaceFirst("(?s)    measured:.*?(    checkpoint:)", "$1");

        Run kept = Scenarios.json(folder, "simulate", unmeasured);
        Run today = Scenarios.json(folder, "simulate", unmeasured, "jobs.pretrain.field_factor=fitted");

        assertThat(kept.number("hours.lines.field_factor")).isZero();
        kept.assertWarns("earlier-release", "a field factor of 1");
        assertThat(today.number("hours.lines.field_factor")).isGreaterThan(24);
        assertThat(Run.of(
                                "compare",
                                Shared.root().resolve("cli/src/test/resources/version-1/result.json"),
                                "--change",
                                "tax=5%")
                        .err())
                .contains("An earlier release wrote this plan");
    }
}
