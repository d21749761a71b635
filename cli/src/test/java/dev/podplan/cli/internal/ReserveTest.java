package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.scenarios.internal.aws.LiveOfferings;
import dev.podplan.scenarios.internal.aws.MockAws;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mixed purchases, owned plans, replanning, the memo and the inverse question, on 100 hours of work for 4 nodes at $10. */
class ReserveTest {
    private static final Instant START = Instant.parse("2027-01-11T11:30:00Z");

    @TempDir
    Path folder;

    /** An offering of blocks that each run from one day after the start to another. */
    private static String offering(String id, String fee, int nodes, int... days) {
        String blocks = IntStream.range(0, days.length / 2)
                .mapToObj(i -> """
                {"InstanceType": "ml.p5.48xlarge", "InstanceCount": %d, "AvailabilityZone": "us-east-1a", "StartTime": "%s", "EndTime": "%s"}""".formatted(nodes, day(days[2 * i]), day(days[2 * i + 1])))
                .collect(Collectors.joining(","));
        return """
                {"TrainingPlanOfferingId": "%s", "TargetResources": ["hyperpod-cluster"], "UpfrontFee": "%s", "CurrencyCode": "USD", "ReservedCapacityOfferings": [%s]}""".formatted(id, fee, blocks);
    }

    private static Instant day(int days) {
        return START.plus(Duration.ofDays(days));
    }

    private Run reserve(List<String> offerings, String... settings) {
        Scenarios.write(folder, "offerings.json", "{\"TrainingPlanOfferings\": [" + String.join(",", offerings) + "]}");
        return Scenarios.json(folder, "reserve", Scenarios.PLAIN + "purchase: {offerings: offerings.json}\n", settings);
    }

    @Test
    void buysNothingWhereOnDemandIsCheaper() {
        Run run = reserve(
                List.of(
                        offering("dear", "4500", 4, 0, 5),
                        offering("masked", "xxxx.xx", 4, 0, 5),
                        offering("euros", "100", 4, 0, 5).replace("USD", "EUR"),
                        offering("other", "100", 4, 0, 5).replace("p5.48", "p4d.24"),
                        offering("late", "100", 4, 30, 35)),
                "deadline=20d",
                "purchase.options=on-demand,training-plan");
        assertThat(run.code()).isZero();
        assertThat(run.text("memo.buy")).isEqualTo("false");
        assertThat(run.each("offerings", "reason").stream().map(reason -> reason.replaceFirst(":.*", "")))
                .containsExactly("dearer by $500", "masked fee", "wrong currency", "wrong type", "too late");
    }

    @Test
    void onDemandNodesStandBesideAPlanThatIsTooSmall() {
        Run run = reserve(List.of(offering("half", "1000", 2, 0, 5)));
        assertThat(run.number("cost_usd.mean")).isCloseTo(1000 + 2 * 100 * 10, within(1e-6));
        assertThat(run.text("plan.purchase.assured")).isEqualTo("false");
        assertThat(reserve(List.of(offering("half", "1000", 2, 0, 5)), "purchase.quota.on_demand=1")
                        .each("missed_limits", ""))
                .containsExactly("quota");
    }

    @Test
    void onDemandNodesBridgeAGapWhenTheDeadlineAsksForIt() {
        List<String> split = List.of(offering("split", "1500", 4, 0, 2, 3, 6));
        assertThat(reserve(split).number("hours.mean")).isEqualTo(125);
        Run hurried = reserve(split, "deadline=110h");
        // The gap of 25 hours is bridged only as far as the deadline asks, to the hour.
        assertThat(hurried.number("hours.mean")).isEqualTo(110);
        assertThat(hurried.number("cost_usd.mean")).isCloseTo(1500 + 15 * 40, within(1e-6));
    }

    @Test
    void twoPlansInARowHoldWhatNeitherDoes() {
        Run run = reserve(
                List.of(offering("first", "1200", 4, 0, 3), offering("second", "800", 4, 3, 5)),
                "purchase.options=training-plan");
        assertThat(run.each("offerings", "verdict")).containsExactly("buy", "buy");
        assertThat(run.number("hours.mean")).isEqualTo(101);
        assertThat(run.each("memo.commands", "")).hasSize(2);
    }

    @Test
    void theMemoHasItsFiguresRight() {
        Run run = reserve(List.of(offering("five", "3570", 4, 0, 5)), "deadline=150h");
        assertThat(run.number("memo.non_refundable_usd")).isEqualTo(3570);
        assertThat(run.number("memo.unused_hours")).isCloseTo(19, within(1e-9));
        assertThat(run.number("memo.break_even_use")).isCloseTo(3570 / (119 * 40.0), within(1e-9));
        assertThat(run.number("memo.reservation_holds_up_to_step_factor")).isCloseTo(1.19, within(0.001));
        assertThat(run.number("memo.limits_hold_up_to_step_factor")).isCloseTo(1.5, within(0.001));
        assertThat(run.number("memo.pilot_worth_usd")).isZero();
    }

    @Test
    void aPilotIsWorthTheMarginThatItWouldSpare() {
        // Knowing the step time, one buys the days that it needs: on average the mean hours and half a day.
        Run run = Run.of("reserve", WorkedCasesTest.file("margin.yaml"), "--format", "json");
        double knowing = 16 * 54.92 * (run.number("hours.mean") + 12);
        assertThat(run.number("memo.pilot_worth_usd"))
                .isCloseTo(run.number("cost_usd.mean") - knowing, withinPercentage(10));
    }

    @Test
    void aReplanCountsWhatIsSpentOnceAndExtendsWithoutAStop() {
        // 60 hours are left, the plan holds 23 more, and a day's extension costs 4 x 24 x $8.
        Run run = Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN,
                "prices.training_plan=$8",
                "cluster.setup_time=3h",
                "failures.restart=1h",
                "deadline=5d",
                "progress={as_of: 2027-01-13T11:30Z, steps_done: 14400, spent: $2000, reservation: {nodes: 4, end: 2027-01-14T11:30Z}}",
                "purchase.options=training-plan");
        assertThat(run.number("plan.purchase.days")).isEqualTo(2);
        assertThat(run.number("hours.mean")).isEqualTo(60);
        assertThat(run.number("cost_usd.mean")).isCloseTo(2000 + 2 * 768, within(1e-6));
        assertThat(run.text("extend_by")).isEqualTo("2027-01-14T10:30:00Z");
    }

    @Test
    void progressAddedToAPlanTurnsItsReservationIntoOneThatIsOwned() {
        String plan = Scenarios.json(
                        folder, "plan", Scenarios.PLAIN, "prices.training_plan=$8", "purchase.options=training-plan")
                .text("plan_yaml");
        Run behind = Scenarios.json(
                folder, "plan", plan + "progress: {as_of: 2027-01-15T11:30Z, steps_done: 18000, spent: $3808}\n");
        // 50 hours are left and 23 are held: two more days at $768 each, since the plan ruled on-demand nodes out.
        assertThat(behind.number("cost_usd.mean")).isCloseTo(3808 + 2 * 768, within(1e-6));
        assertThat(Scenarios.json(folder, "simulate", behind.text("plan_yaml")).number("cost_usd.mean"))
                .isEqualTo(behind.number("cost_usd.mean"));
    }

    @ParameterizedTest
    @CsvSource({
        "budget=$2000, purchase.options=on-demand, 18000",
        "purchase.days=3, purchase.options=training-plan, 25560"
    })
    void affordFindsTheStepsThatFit(String limit, String options, double steps) {
        assertThat(Scenarios.json(folder, "afford", Scenarios.PLAIN, limit, options)
                        .number("affordable.steps"))
                .isBetween(steps * 0.997, steps);
    }

    @Test
    void liveAsksForTheSizesWorthAskingAboutAndCanBeRepeatedOffline() throws Exception {
        Path scenario = Scenarios.write(folder, "live.yaml", Scenarios.PLAIN.replace("$10", "$66"));
        try (MockAws aws = new MockAws()) {
            aws.on(
                    MockAws.SEARCH,
                    call -> MockAws.Reply.ofCliOutput(
                            "{\"TrainingPlanOfferings\": [" + offering("four-days", "20000", 4, 0, 4) + "]}"));
            Run live = Run.in(
                    aws.environment(),
                    "reserve",
                    scenario,
                    "--live",
                    "--format",
                    "json",
                    "--out",
                    folder.resolve("out"));
            assertThat(live.each("plan.purchase.offerings", "")).containsExactly("four-days");
            assertThat(aws.calls(MockAws.SEARCH))
                    .extracting(call -> call.field("InstanceCount") + " for " + call.field("DurationHours"))
                    .startsWith("4 for 96", "4 for 120", "4 for 144");
            Run offline = Run.of(
                    "reserve",
                    scenario,
                    "--offerings",
                    folder.resolve("out/offerings.json"),
                    "--format",
                    "json",
                    "--out",
                    folder.resolve("out"));
            assertThat(offline.code()).as(offline.err()).isZero();
            assertThat(folder.resolve("out/offerings.json")).isNotEmptyFile();
            assertThat(offline.number("cost_usd.mean"))
                    .isEqualTo(live.number("cost_usd.mean"))
                    .isCloseTo(20_000 + 5 * 4 * 66, within(1e-6));

            aws.on(MockAws.SEARCH, call -> MockAws.Reply.error(400, "AccessDeniedException", "not allowed"));
            Run denied = Run.in(aws.environment(), "reserve", scenario, "--live");
            assertThat(denied.code()).isEqualTo(4);
            assertThat(denied.err()).contains("sagemaker:SearchTrainingPlanOfferings");
        }
    }

    @Test
    void adviceIsWhatTheChangeReallySaves() {
        String[] habits = {"cluster.idle_after=10h", "jobs.train.checkpoint.save_time=36s", "purchase.options=on-demand"
        };
        Run run = Scenarios.json(
                folder,
                "simulate",
                Scenarios.PLAIN,
                Stream.concat(Stream.of(habits), Stream.of("--advice")).toArray(String[]::new));
        assertThat(run.text("advice.0.set.0")).isEqualTo("cluster.idle_after=0");
        assertThat(run.number("advice.0.saves_usd")).isCloseTo(400, within(1e-6));
        Run followed = Scenarios.json(
                folder,
                "simulate",
                Scenarios.PLAIN,
                Stream.concat(Stream.of(habits), run.each("advice.1.set", "").stream())
                        .toArray(String[]::new));
        assertThat(run.number("cost_usd.mean") - followed.number("cost_usd.mean"))
                .isCloseTo(run.number("advice.1.saves_usd"), within(1e-6))
                .isCloseTo(99 * 0.4, within(1e-6));
    }

    private String owning(String... plans) {
        String summaries = Stream.of(plans)
                .map(plan -> plan.replace("TrainingPlanOfferingId", "TrainingPlanName")
                        .replace(
                                "ReservedCapacityOfferings\"", "Status\": \"Scheduled\", \"ReservedCapacitySummaries\"")
                        .replace("InstanceCount", "TotalInstanceCount"))
                .collect(Collectors.joining(","));
        return "purchase.owned="
                + Scenarios.write(folder, "owned.json", "{\"TrainingPlanSummaries\": [" + summaries + "]}");
    }

    @Test
    void anOwnedPlanIsSunkAndJoinsOnlyOfferingsInItsZone() {
        String half = offering("half", "900", 2, 0, 5);
        String owned = owning(offering("mine", "5000", 2, 0, 5));
        assertThat(reserve(List.of(half), owned).number("cost_usd.mean")).isEqualTo(900);
        assertThat(reserve(List.of(half.replace("1a", "1f")), owned).number("cost_usd.mean"))
                .isEqualTo(2 * 100 * 10);
        assertThat(reserve(List.of(half), owned, "purchase.quota.training_plan=2")
                        .number("cost_usd.mean"))
                .isEqualTo(2 * 100 * 10);
    }

    @Test
    void owningAPlanNeverCostsMoreOrStopsTheJob() {
        Function<String, Run> plan = owned -> Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN,
                "prices.training_plan=$5",
                "deadline=10d",
                "cluster.setup_time=1h",
                owned);
        double owningNothing = plan.apply("seed=1").number("cost_usd.mean");
        assertThat(plan.apply(owning(offering("small", "1", 1, 0, 2))).number("cost_usd.mean"))
                .isLessThanOrEqualTo(owningNothing);
        assertThat(plan.apply(owning(offering("late", "1", 4, 40, 50))).number("cost_usd.mean"))
                .isEqualTo(owningNothing);
        assertThat(plan.apply(owning(offering("whole", "1", 4, 0, 5), offering("small", "1", 1, 0, 2)))
                        .number("hours.mean"))
                .isEqualTo(101);
    }

    @Test
    void withNothingUsableOnOfferEachOfferingStillGetsItsVerdict() {
        Run run =
                reserve(List.of(offering("late", "100", 4, 21, 28)), "purchase.options=training-plan", "deadline=14d");
        assertThat(run.code()).isEqualTo(3);
        assertThat(run.text("offerings.0.reason")).startsWith("too late");
        assertThat(reserve(List.of(), "purchase.options=training-plan").code()).isEqualTo(3);
        assertThat(reserve(
                                List.of(offering("late", "100", 4, 21, 28)),
                                "deadline=23d",
                                "purchase.options=training-plan")
                        .text("offerings.0.verdict"))
                .isEqualTo("rejected");
    }

    private Run withLeadTime(String... settings) {
        return Scenarios.json(
                folder,
                "plan",
                Scenarios.PLAIN + "deadline: 110h\npurchase: {lead_time: 2d}\n",
                Stream.concat(Stream.of("prices.training_plan=$5"), Stream.of(settings))
                        .toArray(String[]::new));
    }

    @Test
    void onDemandNodesCoverTheLeadTimeWhereWaitingWouldBeTooLate() {
        // A 2-day reservation at $5 has 47 hours. 15 of the 62 hours up to the deadline follow it, so 38 must come
        // before it.
        Run run = withLeadTime();

        assertThat(run.number("cost_usd.mean")).isLessThanOrEqualTo(53 * 40 + 47 * 20);
        assertThat(run.each("plan.purchase.segments", "kind")).startsWith("on-demand", "training-plan");
        assertThat(run.number("on_time")).isEqualTo(1);
        assertThat(withLeadTime("deadline=20d").each("plan.purchase.segments", "kind"))
                .startsWith("training-plan");
    }

    @Test
    void aRunThatMayStartOnDemandDoesNotWaitWhereThatCostsNoMore() {
        List<String> late = List.of(offering("late", "100", 4, 2, 4));

        assertThat(reserve(late).number("hours.mean")).isEqualTo(148);
        assertThat(reserve(late, "purchase.start_on_demand=true").number("hours.mean"))
                .isEqualTo(100);
    }

    @Test
    void noNodesAreAskedForThatWouldArriveAfterThePlanStarts() {
        Run run = withLeadTime("purchase.start_on_demand=true", "purchase.on_demand_wait=50h", "deadline=20d");
        assertThat(run.each("plan.purchase.segments", "kind")).containsExactly("training-plan", "on-demand");
    }

    @Test
    void onDemandNodesBeginPartwayThroughTheWaitForAnOffering() {
        // The offering has 62 hours before the deadline, so the other 38 are the last of the 48 before it.
        Run run = reserve(List.of(offering("late", "100", 4, 2, 7)), "deadline=110h");

        assertThat(run.text("plan.purchase.segments.0.start"))
                .isEqualTo(START.plus(Duration.ofHours(10)).toString());
        assertThat(run.number("cost_usd.mean")).isCloseTo(100 + 38 * 40, within(1e-6));
    }

    @Test
    void liveAsksAgainForWhatWouldCompleteAShortOffering() throws Exception {
        Path scenario = Scenarios.write(
                folder, "live.yaml", Scenarios.PLAIN.replace("$10", "$66") + "purchase: {options: [training-plan]}\n");
        try (MockAws aws = new MockAws()) {
            aws.on(
                    MockAws.SEARCH,
                    call -> MockAws.Reply.ofCliOutput("{\"TrainingPlanOfferings\": ["
                            + (call.field("DurationHours").equals("48")
                                    ? offering("rest", "10000", 4, 5, 7)
                                    : offering("most", "15000", 4, 0, 3))
                            + "]}"));

            Run live = Run.in(aws.environment(), "reserve", scenario, "--live", "--format", "json");

            assertThat(live.each("plan.purchase.offerings", "")).containsExactly("most", "rest");
            assertThat(aws.calls(MockAws.SEARCH)).hasSizeLessThanOrEqualTo(LiveOfferings.MAX_SEARCHES);
        }
    }

    @Test
    void twoPlansMayOverlap() {
        Run run = reserve(
                List.of(offering("first", "1000", 4, 0, 3), offering("second", "1100", 4, 2, 5)),
                "purchase.options=training-plan");
        assertThat(run.code()).isZero();
        assertThat(run.each("plan.purchase.offerings", "")).containsExactly("first", "second");
        assertThat(run.number("cost_usd.mean")).isEqualTo(2100);
    }

    @Test
    void affordFillsAnOwnedPlan() {
        assertThat(Scenarios.json(folder, "afford", Scenarios.PLAIN, owning(offering("mine", "1", 4, 0, 3)))
                        .number("affordable.steps"))
                .isBetween(25_500.0, 25_560.0);
    }
}
