package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.scenarios.internal.aws.LiveOfferings;
import dev.podplan.scenarios.internal.aws.MockAws;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code reserve --live} on an account that others use too. The work is 100 hours on 4 nodes. */
class LiveAccountTest {
    private static final String SCENARIO = Scenarios.PLAIN.replace("$10", "$66");
    private static final String UNDER_WAY = "progress: {as_of: 2027-01-12T11:30Z, steps_done: 8640}\n";
    private static final String ARN = "arn:aws:sagemaker:us-east-1:111122223333:training-plan/theirs";
    private static final String FOR_SALE = """
            {"TrainingPlanOfferings": [{"TrainingPlanOfferingId": "new", "UpfrontFee": "20000", "ReservedCapacityOfferings": [
              {"InstanceType": "ml.p5.48xlarge", "InstanceCount": 4, "StartTime": "2027-01-11T11:30:00Z", "EndTime": "2027-01-16T11:30:00Z"}]}]}""";

    private final MockAws aws = new MockAws();

    @TempDir
    Path folder;

    @BeforeEach
    void offer() {
        aws.on(MockAws.SEARCH, call -> MockAws.Reply.ofCliOutput(FOR_SALE));
    }

    @AfterEach
    void stop() {
        aws.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Active  | 4 | "InUseInstanceCount": 4                                | seed=1               | 20000 | plan-in-use
            Active  | 4 | "TotalInstanceCount": 4, "AvailableInstanceCount": 0    | seed=1               | 20000 | plan-in-use
            Active  | 4 | "InUseInstanceCount": 4                                | purchase.ours=theirs | 0     | plan-adopted
            Active  | 8 | "InUseInstanceCount": 4                                | seed=1               | 0     | plan-in-use
            Scheduled | 4 | "TotalInstanceCount": 4, "AvailableInstanceCount": 0  | seed=1               | 0     | plan-adopted
            Active  | 4 | "InUseInstanceCount": 4 | purchase.owned=[{nodes: 4, start: 2027-01-11T11:30Z, end: 2027-01-20T11:30Z}] | 0 | plan-adopted
            Active  | 4 | "TargetResources": ["training-job"]                    | seed=1               | 20000 | plan-target
            """)
    void aListedPlanCountsOnlyAsFarAsItIsFree(
            String status, int nodes, String fields, String setting, double cost, String warning) {
        list(plan(status, nodes, 20, fields));

        Run run = live(SCENARIO, setting);

        assertThat(run.number("cost_usd.mean")).isEqualTo(cost);
        assertThat(run.each("warnings", "message")
                        .get(run.each("warnings", "code").indexOf(warning)))
                .contains("theirs");
    }

    @Test
    void theFirstSentenceNamesAListedPlanThatItCountsOn() {
        list(plan("Active", 4, 20, "\"InUseInstanceCount\": 0"));

        Run run = Run.in(aws.environment(), "reserve", Scenarios.write(folder, "scenario.yaml", SCENARIO), "--live");

        assertThat(run.out().replaceAll("\\s+", " ").split("\\. ", -1)[0])
                .endsWith("provided that theirs, counted at no cost, is yours to use");
    }

    @Test
    void anUnpaidPlanIsACondition() {
        list(plan("Pending", 4, 20, "\"InUseInstanceCount\": 0"));

        Run run = live(SCENARIO, "seed=1");

        assertThat(run.each("conditions", "code")).containsExactly("needs-payment");
        assertThat(run.text("conditions.0.message")).contains("theirs", "Pending");
    }

    @Test
    void aRunUnderWayDoesNotTakeAnotherPlanOfTheSameSize() {
        String inUse = "\"InUseInstanceCount\": 4";
        list(plan("Active", 4, 20, inUse) + "," + plan("Active", 4, 14, inUse).replace("theirs", "ours"));

        Run run = live(
                SCENARIO
                        + "progress: {as_of: 2027-01-12T11:30Z, steps_done: 8640, reservation: {nodes: 4, end: 2027-01-14T11:30Z}}\n",
                "seed=1");

        assertThat(run.each("warnings", "message"))
                .anyMatch(message -> message.contains("counts on the reservation ours"))
                .anyMatch(message -> message.contains("theirs has 4 nodes in use, so it is not counted"));
    }

    @Test
    void anExtensionOfAnotherTeamsPlanIsNotTakenForOurs() {
        String inUse = "\"InUseInstanceCount\": 4";
        list(plan("Active", 4, 14, inUse) + "," + plan("Active", 4, 14, inUse).replace("theirs", "ours"));
        offerAnExtensionOfTheirs();

        Run run = live(SCENARIO + UNDER_WAY, "purchase.ours=ours");

        assertThat(run.out()).contains("tpeo-1");
        assertThat(run.each("plan.purchase.offerings", "")).doesNotContain("tpeo-1");
    }

    @Test
    void plansSideBySideMustFitTheReservedQuotaTogether() {
        aws.on(
                MockAws.SEARCH,
                call -> MockAws.Reply.ofCliOutput(FOR_SALE.replace("\"InstanceCount\": 4", "\"InstanceCount\": 2")
                        .replace("20000", "9000")));
        list(plan("Scheduled", 2, 20, "\"InUseInstanceCount\": 0"));
        aws.on(
                MockAws.GET_QUOTA,
                call -> MockAws.Reply.ok(
                        "{\"Quota\": {\"Value\": " + (call.field("QuotaCode").equals("L-9EF527CA") ? 2 : 100) + "}}"));

        Run run = Run.in(aws.environment(), "reserve", Scenarios.write(folder, "scenario.yaml", SCENARIO), "--live");

        assertThat((run.out() + run.err()).replaceAll("\\s+", " "))
                .contains("only once the account's quotas are raised", "L-9EF527CA --desired-value 4");
    }

    /** EC2 takes a Capacity Block's nodes half an hour after the last moment to extend it. */
    @ParameterizedTest
    @CsvSource({"hyperpod-slurm, nodes go at 2027-01-20 10:30", "ec2, can be extended until 2027-01-20 10:30"})
    void theLastMomentToExtendIsTheCutOffOnlyOnHyperPod(String platform, String words) {
        String scenario = SCENARIO.replace("cluster: {", "cluster: {platform: " + platform + ", ")
                + UNDER_WAY.replace("}", ", reservation: {nodes: 4, end: 2027-01-20T11:30Z}}");

        assertThat(Run.of("plan", Scenarios.write(folder, "scenario.yaml", scenario))
                        .out())
                .containsIgnoringWhitespaces(words);
    }

    @Test
    void savedRepliesGiveTheSameAnswer() {
        Scenarios.write(folder, "replies.json", FOR_SALE + plan("Active", 4, 20, "\"InUseInstanceCount\": 4"));

        assertThat(Scenarios.json(folder, "reserve", SCENARIO, "purchase.offerings=replies.json")
                        .number("cost_usd.mean"))
                .isEqualTo(20_000);
    }

    @ParameterizedTest
    @CsvSource({"us-east-1-atl-2a, true", "us-east-1a, false"})
    void anOfferingInALocalZoneWarnsOfTheStorageThatIsSoldThere(String zone, boolean warns) {
        Scenarios.write(
                folder,
                "replies.json",
                FOR_SALE.replace("\"InstanceCount\"", "\"AvailabilityZone\": \"" + zone + "\", \"InstanceCount\""));

        Run run = Scenarios.json(
                folder, "reserve", SCENARIO, "purchase.offerings=replies.json", "storage={capacity: 2.4TiB}");

        assertThat(run.code()).isZero();
        assertThat(run.each("warnings", "message"))
                .filteredOn(
                        message -> message.contains(zone + ", where FSx PERSISTENT_2 has only the tiers 125 and 250"))
                .hasSize(warns ? 1 : 0);
    }

    @Test
    void aRunUnderWayIsQuotedAnExtensionOfItsOwnPlan() {
        list(plan("Active", 4, 14, "\"InUseInstanceCount\": 4"));
        offerAnExtensionOfTheirs();

        Run run = live(SCENARIO + UNDER_WAY, "purchase.options=training-plan");

        assertThat(run.each("plan.purchase.offerings", "")).containsExactly("tpeo-1");
        assertThat(run.out()).contains("aws sagemaker extend-training-plan");
    }

    @Test
    void aQuotaThatWouldNotHoldTheClusterComesFirst() {
        aws.on(MockAws.GET_QUOTA, call -> switch (call.field("QuotaCode")) {
            case "L-8762A75F" ->
                MockAws.Reply.ok("{\"Quota\": {\"QuotaName\": \"ml.p5.48xlarge for cluster usage\", \"Value\": 4}}");
            case "L-3308CCC7" -> MockAws.Reply.ok("{\"Quota\": {\"QuotaName\": \"Something else\", \"Value\": 1}}");
            default -> MockAws.Reply.error(400, "NoSuchResourceException", "");
        });
        aws.on(MockAws.GET_DEFAULT_QUOTA, call -> MockAws.Reply.ok("{\"Quota\": {\"Value\": 4}}"));

        Run run = live(SCENARIO, "seed=1");

        assertThat(run.each("warnings", "code")).startsWith("quota-too-low", "quotas-unknown");
        run.assertWarns("quotas-unknown", "in us-east-1, which could not be read");
        assertThat(run.text("warnings.0.message"))
                .contains("per SageMaker HyperPod cluster\" is 4", "--quota-code L-2CE978FC --desired-value 5");
        assertThat(run.text("warnings.1.message")).contains("across SageMaker HyperPod clusters\" (5 needed)");
    }

    @Test
    void quotasThatMayNotBeReadDoNotStopTheDecision() {
        aws.on(MockAws.GET_QUOTA, call -> MockAws.Reply.error(400, "AccessDeniedException", ""));

        Run run = live(SCENARIO, "seed=1");

        assertThat(run.code()).isZero();
        assertThat(run.text("warnings.0.message")).contains("servicequotas:GetServiceQuota");
        assertThat(run.out()).contains("--training-plan-name train-36-000-steps-20270111");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cluster.instance=", "cluster.instance=[p5.48xlarge, p5en.48xlarge]"})
    void everyTypeThatTheScenarioAllowsIsAskedAbout(String types) {
        aws.on(
                MockAws.SEARCH,
                call -> MockAws.Reply.ofCliOutput(
                        call.field("InstanceType").equals("ml.p5en.48xlarge")
                                ? FOR_SALE.replace("p5.", "p5en.")
                                : "{}"));

        Run run = live("""
                start: 2027-01-11T11:30Z
                deadline: 9d
                runs: 20
                jobs: [{model: llama-3.1-8b, tokens: 40B, global_batch: 512, layout: {tp: 1, cp: 1}}]
                cluster: {nodes: 1..4, spares: 0}
                storage: {throughput: 250, capacity: 4.8TiB}
                """, types);

        assertThat(run.text("plan.instance")).isEqualTo("ml.p5en.48xlarge");
        assertThat(aws.calls(MockAws.SEARCH))
                .hasSizeLessThanOrEqualTo(LiveOfferings.MAX_SEARCHES)
                .allSatisfy(call -> {
                    assertThat(Integer.parseInt(call.field("DurationHours"))).isLessThanOrEqualTo(9 * 24);
                    assertThat(call.field("EndTimeBefore")).isNotEmpty();
                    assertThat(call.field("InstanceType")).startsWith("ml.p");
                });
    }

    private void offerAnExtensionOfTheirs() {
        aws.on(
                MockAws.SEARCH,
                call -> MockAws.Reply.ofCliOutput(call.field("TrainingPlanArn").equals(ARN) ? """
                {"TrainingPlanOfferings": [], "TrainingPlanExtensionOfferings": [{"TrainingPlanExtensionOfferingId": "tpeo-1",
                  "StartDate": "2027-01-14T11:30:00Z", "EndDate": "2027-01-16T11:30:00Z", "UpfrontFee": "7000"}]}""" : "{}"));
    }

    private static String plan(String status, int nodes, int lastDay, String fields) {
        return """
                {"TrainingPlanName": "theirs", "TrainingPlanArn": "%s", "Status": "%s", %s, "ReservedCapacitySummaries": [
                  {"InstanceType": "ml.p5.48xlarge", "TotalInstanceCount": %d, "StartTime": "2027-01-11T11:30:00Z", "EndTime": "2027-01-%dT11:30:00Z"}]}""".formatted(ARN, status, fields, nodes, lastDay);
    }

    private void list(String plan) {
        aws.on(MockAws.LIST, call -> MockAws.Reply.ofCliOutput("{\"TrainingPlanSummaries\": [" + plan + "]}"));
    }

    private Run live(String scenario, String setting) {
        return Run.in(
                aws.environment(),
                "reserve",
                Scenarios.write(folder, "scenario.yaml", scenario),
                "--live",
                "--set",
                setting,
                "--format",
                "json");
    }
}
