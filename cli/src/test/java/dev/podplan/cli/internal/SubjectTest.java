package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import dev.podplan.scenarios.internal.input.Amounts;
import dev.podplan.scenarios.internal.input.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A price, a measurement and a reservation stay with what they are about, whatever is changed around them. */
class SubjectTest {
    private static final Path EXAMPLES = Shared.root().resolve("scenarios/examples");
    private static final Path BENCHMARK = Shared.root().resolve("cli/src/test/resources/cases/benchmark-70b.yaml");
    private static final Path OFFERINGS = BENCHMARK.resolveSibling("short-offerings.json");
    private static final Path FIRST_RELEASE = Shared.root().resolve("cli/src/test/resources/version-1/plan.yaml");
    private static final String UNDER_WAY = "progress={as_of: 2027-01-15T11:30Z, steps_done: 8000}";
    private static final String SMALL = """
            start: 2027-01-11T11:30Z
            runs: 200
            jobs: [{name: j, model: llama-3.1-8b, tokens: 50B}]
            cluster: {nodes: 8}
            """;
    private static final String OWNED = """
            {"TrainingPlanSummaries": [{"TrainingPlanName": "mine", "Status": "Active", "UpfrontFee": "231103.36",
              "CurrencyCode": "USD", "TargetResources": ["hyperpod-cluster"], "ReservedCapacitySummaries": [
                {"InstanceType": "ml.p5.48xlarge", "TotalInstanceCount": 16, "Status": "Active", "AvailabilityZone": "us-east-1a",
                 "StartTime": "2027-01-11T11:30:00Z", "EndTime": "2027-01-22T11:30:00Z"}]}]}
            """;

    @TempDir
    static Path folder;

    private static Path onDemand;
    private static Path approved;

    @BeforeAll
    static void approveTwoPlans() {
        onDemand = saved(
                "od", "plan", Scenarios.write(folder, "small.yaml", SMALL), "--set", "purchase.options=on-demand");
        approved = saved(
                "approved",
                "plan",
                BENCHMARK,
                "--nodes",
                16,
                "--runs",
                200,
                "--set",
                "purchase.days=10",
                "--set",
                "purchase.options=on-demand,training-plan");
    }

    @Test
    void aSavedReservationMovedToB200KeepsItsDaysAtTheB200sPrice() {
        double rate = price(
                json("simulate", BENCHMARK, "--nodes", 16, "--runs", 10, "--set", "cluster.instance=p6-b200"),
                "training_plan");
        assertThat(rate).isGreaterThan(100);

        Run compared =
                json("compare", approved.resolveSibling("approved.json"), "--change", "cluster.instance=p6-b200");
        Run old = json("simulate", FIRST_RELEASE, "--set", "cluster.instance=p6-b200");

        assertThat(compared.number("cases.1.cost_usd.lines.reservation")).isCloseTo(16 * 239 * rate, within(0.01));
        assertThat(old.number("cost_usd.lines.reservation")).isCloseTo(16 * 239 * rate, within(0.01));
    }

    @Test
    void anEditOfPlanYamlIsAChangeLikeAnyOther() throws IOException {
        String edited = Files.readString(approved).replace("  instance: ml.p5.48xlarge", "  instance: p6-b200");

        Run byHand = json("simulate", Scenarios.write(folder, "edited.yaml", edited));

        assertThat(byHand.text("cost_usd.mean"))
                .isEqualTo(json("simulate", approved, "--set", "cluster.instance=p6-b200")
                        .text("cost_usd.mean"));
        assertThat(price(byHand, "on_demand")).isGreaterThan(100);
    }

    @ParameterizedTest
    @CsvSource({
        "region=ap-northeast-1, 82.56",
        "cluster.platform=ec2, 55.04",
        "cluster.nodes=2, 66.048",
        "cluster.nodes=4, 66.048"
    })
    void aSavedOnDemandPlanIsBilledForItsNewNodesAtTheirRate(String change, double rate) {
        Run run = json("simulate", onDemand, "--set", change);

        assertThat(run.number("cost_usd.lines.on_demand"))
                .isCloseTo(rate * run.number("plan.nodes") * run.number("hours.mean"), within(0.01));
    }

    @Test
    void anotherTierHasItsOwnPrice() {
        Run run = json("simulate", approved, "--set", "storage.throughput=250");

        assertThat(price(run, "storage")).isEqualTo(0.21);
    }

    @Test
    void anEstimatedFeeFollowsItsRate() {
        Run run = json("simulate", approved, "--set", "prices.training_plan=$60/hr");

        assertThat(run.number("cost_usd.lines.reservation")).isEqualTo(16 * 239 * 60);
    }

    @Test
    void aChangeToASavedPlanGivesThePricesOfThatChangeToItsScenario() {
        List<String> sources = List.of(
                SMALL,
                SMALL + "purchase: {options: [training-plan]}\nprices: {on_demand: $70, storage: $0.5}\n",
                SMALL
                        + "prices: [{instance: p5, training_plan: $50}, {instance: p5en, on_demand: $80}, {region: us-west-2, on_demand: $61}]\n");
        List<List<String>> changes = List.of(
                List.of("cluster.instance=p5en", "cluster.instance=p6-b200", "cluster.instance=ml.p5.48xlarge"),
                List.of("region=us-west-2", "region=ap-northeast-1"),
                List.of("cluster.platform=hyperpod-eks", "cluster.platform=training-job"),
                List.of("storage.throughput=250", "storage.type=s3", "storage.type=fsx-scratch-2"),
                List.of("cluster.nodes=4", "cluster.nodes=16"));
        SplittableRandom random = new SplittableRandom(11);
        int compared = 0;
        for (String text : sources) {
            Path source = Scenarios.write(folder, "source.yaml", text.replace("runs: 200", "runs: 20"));
            Path plan = saved("from-source", "plan", source);
            for (int trial = 0; trial < 10; trial++) {
                List<Object> sets = new ArrayList<>();
                random.ints(0, changes.size())
                        .distinct()
                        .limit(random.nextInt(1, 3))
                        .mapToObj(changes::get)
                        .forEach(values -> sets.addAll(List.of("--set", values.get(random.nextInt(values.size())))));
                Run fromSource = json(Stream.concat(Stream.of("simulate", source), sets.stream())
                        .toArray());
                Run fromPlan = json(Stream.concat(Stream.of("simulate", plan), sets.stream())
                        .toArray());

                assertThat(fromPlan.code()).as("%s %s", sets, fromPlan.err()).isEqualTo(fromSource.code());
                if (fromSource.code() == 0) {
                    Map<String, String> wanted = prices(fromSource);
                    // Each may choose its own tier, and then has that tier's price.
                    if (!tier(fromSource).equals(tier(fromPlan))) {
                        wanted.remove("prices.storage");
                    }
                    assertThat(prices(fromPlan)).as("%s on %s", sets, text).containsAllEntriesOf(wanted);
                    assertFeeIsAtTheRate(fromPlan);
                    compared++;
                }
            }
        }
        assertThat(compared).isGreaterThan(24);
    }

    @Test
    void aStatedPriceIsLeftBehindWithANoteUnlessItIsSetWithTheChange() {
        Path tokyo = EXAMPLES.resolve("tokyo.yaml");

        Run moved =
                json("simulate", tokyo, "--runs", 10, "--set", "region=us-east-1", "--set", "cluster.instance=p6-b200");
        Run restated =
                json("simulate", tokyo, "--runs", 10, "--set", "prices.on_demand=99", "--set", "region=us-east-1");
        Run respelled = json(
                "simulate",
                tokyo,
                "--runs",
                10,
                "--set",
                "cluster.instance=p5",
                "--set",
                "cluster.platform=hyperpod-eks");

        assertThat(price(moved, "on_demand")).isGreaterThan(100);
        assertThat(moved.each("warnings", "message"))
                .anyMatch(text -> text.contains("$68.80) was given for p5.48xlarge and ap-northeast-1"));
        assertThat(price(restated, "on_demand")).isEqualTo(99);
        assertThat(price(respelled, "on_demand")).isEqualTo(68.8);
    }

    @ParameterizedTest
    @CsvSource({
        "cluster.instance=p4de, 2.2, 2.9",
        "jobs.pretrain.precision=fp8, 0.6, 0.8",
        "jobs.pretrain.model=llama-3.1-8b, 0.05, 0.2"
    })
    void aPilotIsCarriedOverByTheModelsRatio(String change, double least, double most) {
        Path plain = BENCHMARK;
        Path piloted = Scenarios.write(
                folder,
                "piloted.yaml",
                Run.of("calibrate", EXAMPLES.resolve("made-up-pilot.csv"), "--scenario", plain)
                        .out());
        Path byHand = Scenarios.write(
                folder,
                "by-hand.yaml",
                SMALL.replace(
                        "{name: j, model: llama-3.1-8b,",
                        "{model: llama-3.1-70b, global_batch: 512, measured: {nodes: 16, step_time: 40s},"));
        double predicted = step(plain, change) / step(plain, "seed=1");

        assertThat(predicted).isBetween(least, most);
        assertThat(step(piloted, change) / step(piloted, "seed=1")).isCloseTo(predicted, within(1e-6));
        assertThat(step(byHand, change) / 40).isCloseTo(predicted, within(1e-6));
    }

    @Test
    void calibrateRecordsWhatItMeasuredOnSoThatAnEditedFileIsScaledToo() {
        String piloted = Run.of("calibrate", EXAMPLES.resolve("made-up-pilot.csv"), "--scenario", BENCHMARK)
                .out();

        Run edited = json(
                "simulate",
                Scenarios.write(folder, "edited.yaml", piloted + "cluster: {instance: p4de, nodes: 16}\n"),
                "--runs",
                10);

        assertThat(edited.number("plan.jobs.0.step_seconds")).isBetween(90.0, 115.0);
        assertThat(edited.each("warnings", "code")).contains("measurement-carried-over");
    }

    @Test
    void aSavedPlanKeepsItsPredictedStepTimeUntilTheJobChanges() throws IOException {
        // As if an earlier model had predicted 50 s, in the plan and in its origins alike.
        Path earlier = Scenarios.write(
                folder, "earlier.yaml", Files.readString(approved).replaceAll("3\\d\\.\\d+s\\.\\.4\\d\\.\\d+s", "50s"));

        assertThat(json("simulate", earlier, "--set", "region=us-west-2").number("plan.jobs.0.step_seconds"))
                .isEqualTo(50);
        assertThat(json("simulate", earlier, "--set", "jobs.pretrain.precision=fp8")
                        .number("plan.jobs.0.step_seconds"))
                .isLessThan(30);
    }

    @Test
    void aPlanThatTwoFilesMentionIsOnePlan() {
        Path owned = Scenarios.write(folder, "owned.json", OWNED);

        Run once = json("plan", EXAMPLES.resolve("replan.yaml"), "--nodes", "16,32", "--runs", 200);
        Run twice = json(
                "plan",
                EXAMPLES.resolve("replan.yaml"),
                "--nodes",
                "16,32",
                "--runs",
                200,
                "--set",
                "purchase.owned=" + owned);

        assertThat(twice.number("plan.nodes")).isEqualTo(16);
        assertThat(twice.each("plan.purchase.segments", "extension")).contains("true");
        assertThat(twice.text("cost_usd.mean")).isEqualTo(once.text("cost_usd.mean"));
    }

    @Test
    void anOwnedPlanHoldsItsOwnInstanceTypeOnly() {
        Run run = json(
                "plan",
                EXAMPLES.resolve("replan.yaml"),
                "--runs",
                200,
                "--set",
                "cluster.instance=p6-b200",
                "--set",
                "jobs.pretrain.measured=");

        assertThat(run.each("plan.purchase.segments", "owned")).doesNotContain("true");
        assertThat(run.number("hours.lines.setup")).isGreaterThanOrEqualTo(0.5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan", "afford", "reserve"})
    void theReservationOfAPlanUnderWayStaysOwnedWhenTheSearchIsOpenedAgain(String command) {
        Run run = command.equals("reserve")
                ? json(command, approved, "--set", UNDER_WAY, "--offerings", OFFERINGS)
                : json(command, approved, "--set", UNDER_WAY, "--set", "purchase.options=training-plan");

        assertThat(run.text("plan.purchase.segments.0.owned")).isEqualTo("true");
        assertThat(run.text("plan.purchase.segments.0.end")).isEqualTo("2027-01-21T11:30:00Z");
        assertThat(run.number("cost_usd.lines.spent")).isEqualTo(210_017.06);
    }

    @Test
    void theFeeOfAPlanUnderWayIsSpent() {
        Run run = json("plan", approved, "--set", UNDER_WAY, "--budget", "211k");

        assertThat(run.code()).isEqualTo(3);
        assertThat(run.number("within_budget")).isZero();
    }

    @Test
    void aPlanSavedFromQuotesIsSearchedAgainAmongTheSameQuotes() {
        Path quoted = saved(
                "quoted",
                "reserve",
                BENCHMARK,
                "--runs",
                200,
                "--set",
                "deadline=40d",
                "--set",
                "budget=",
                "--set",
                "purchase.options=on-demand,training-plan",
                "--offerings",
                OFFERINGS);
        Run fromSource = json(
                "reserve",
                BENCHMARK,
                "--runs",
                200,
                "--set",
                "deadline=40d",
                "--set",
                "budget=",
                "--set",
                "purchase.options=training-plan",
                "--offerings",
                OFFERINGS);

        Run compared =
                json("compare", quoted.resolveSibling("quoted.json"), "--change", "purchase.options=training-plan");

        assertThat(compared.each("cases.1.plan.purchase.offerings", ""))
                .isNotEmpty()
                .isEqualTo(fromSource.each("plan.purchase.offerings", ""));
    }

    @Test
    void aReplayHasTheInputHashOfItsPlan() {
        Run plan = json(
                "plan",
                Scenarios.write(folder, "spot.yaml", SMALL),
                "--set",
                "purchase.options=on-demand,spot",
                "--set",
                "prices.spot=70");

        Run replay = Scenarios.json(folder, "simulate", plan.text("plan_yaml"));

        assertThat(replay.text("sign_off.input_hash")).isEqualTo(plan.text("sign_off.input_hash"));
    }

    @ParameterizedTest
    @CsvSource({
        "owned, region=us-west-2",
        "owned, cluster.platform=ec2",
        "offerings, region=us-west-2",
        "offerings, cluster.platform=training-job"
    })
    void aReservationThatIsWrittenOutStaysWhereItIs(String key, String change) {
        Path scenario = Scenarios.write(
                folder,
                "inline.yaml",
                SMALL + "purchase: {" + key
                        + ": [{id: q, nodes: 8, start: 2027-01-11T11:30Z, end: 2027-01-14T11:30Z, upfront: $30000}]}\n");
        Path plan = saved("inline-plan", "plan", scenario, "--nodes", 8);

        assertThat(json("plan", plan).text("plan_yaml")).contains("offering: q");
        for (Path file : List.of(scenario, plan)) {
            assertThat(json("plan", file, "--nodes", 8, "--set", change).text("plan_yaml"))
                    .doesNotContain("offering: q");
        }
    }

    @ParameterizedTest
    @CsvSource({"purchase.lead_time=30d", "start=2027-02-10T11:30Z"})
    void aSavedEstimateKeepsItsLengthAndIsDatedAgain(String change) {
        Run run = json("simulate", approved, "--set", change);

        assertThat(run.text("plan.purchase.segments.0.start")).isEqualTo("2027-02-10T11:30:00Z");
        assertThat(run.number("plan.purchase.days")).isEqualTo(10);
    }

    @Test
    void twoBlocksInARowAreChosenAgainForANewStart() {
        Path blocks = saved("blocks", "plan", Scenarios.write(folder, "blocks.yaml", """
                start: 2027-01-11T11:30Z
                runs: 4
                jobs: [{name: j, duration: 400h}]
                cluster: {platform: ec2, nodes: 4, spares: 0}
                storage: none
                purchase: {options: capacity-block}
                """));

        Run run = json("simulate", blocks, "--set", "start=2027-02-10T11:30Z");

        assertThat(run.each("plan.purchase.segments", "start"))
                .containsExactly("2027-02-10T11:30:00Z", "2027-02-24T11:30:00Z");
        assertThat(run.number("plan.purchase.days")).isEqualTo(17);
    }

    @Test
    void aSavedReservationThatNoLongerFitsSaysSo() {
        assertThat(json("plan", approved, "--set", "jobs.pretrain.precision=fp8")
                        .each("warnings", "message"))
                .anyMatch(message -> message.contains("chosen for the jobs as they were"));
        assertThat(json("simulate", approved, "--set", "cluster.spares=2").each("plan.purchase.segments", "nodes"))
                .startsWith("16", "2");
    }

    @Test
    void aPilotsFieldFactorDoesNotFollowTheJobToAnotherModel() {
        Path piloted = Scenarios.write(
                folder,
                "piloted.yaml",
                Run.of(
                                "calibrate",
                                EXAMPLES.resolve("made-up-pilot.csv"),
                                "--scenario",
                                EXAMPLES.resolve("llama-70b.yaml"))
                        .out());

        Run run = json("simulate", piloted, "--nodes", 16, "--runs", 10, "--set", "jobs.pretrain.model=qwen2.5-32b");

        // 30% of the way from a median of 1.23 to one of 1.12, with 9% of the variance replaced.
        assertThat(run.each("assumptions", "value")
                        .get(run.each("assumptions", "key").indexOf("jobs.pretrain.field_factor")))
                .isEqualTo("0.82..1.75");
    }

    private static void assertFeeIsAtTheRate(Run run) {
        double days = run.number("plan.purchase.days");
        if (days > 0) {
            assertThat(run.number("plan.purchase.upfront_usd"))
                    .isCloseTo(run.number("plan.nodes") * (24 * days - 1) * price(run, "training_plan"), within(0.01));
        }
    }

    /** Stores the result as NAME.json and its plan as NAME.yaml, and returns the plan. */
    private static Path saved(String name, Object... arguments) {
        Run run = json(arguments);
        Scenarios.write(folder, name + ".json", run.out());
        return Scenarios.write(folder, name + ".yaml", run.text("plan_yaml"));
    }

    private static Run json(Object... arguments) {
        return Run.of(Stream.concat(Stream.of(arguments), Stream.of("--format", "json"))
                .toArray());
    }

    private static double step(Path scenario, String change) {
        return json("simulate", scenario, "--nodes", 16, "--runs", 10, "--set", change)
                .number("plan.jobs.0.step_seconds");
    }

    private static String tier(Run run) {
        return run.node("plan.storage.throughput") instanceof Node.Scalar tier ? tier.text() : "";
    }

    private static double price(Run run, String key) {
        return Amounts.IN_DOLLARS
                .perHour()
                .parse(prices(run).get("prices." + key))
                .usd();
    }

    private static Map<String, String> prices(Run run) {
        List<String> keys = run.each("assumptions", "key");
        List<String> values = run.each("assumptions", "value");
        Map<String, String> prices = new HashMap<>();
        IntStream.range(0, keys.size())
                .filter(i -> keys.get(i).startsWith("prices."))
                .forEach(i -> prices.put(keys.get(i), values.get(i)));
        return prices;
    }
}
