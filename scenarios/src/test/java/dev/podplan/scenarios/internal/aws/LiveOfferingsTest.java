package dev.podplan.scenarios.internal.aws;

import static dev.podplan.engine.internal.Warnings.assertWarns;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.scenarios.internal.aws.MockAws.Reply;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.offerings.OfferingFiles;
import dev.podplan.scenarios.internal.prices.Regions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.RegionMetadata;

class LiveOfferingsTest {
    private static final Instant NOW = Instant.parse("2026-12-25T09:00:00Z");
    private static final Instant START = Instant.parse("2027-01-12T11:30:00Z");
    private static final String SEGMENT = """
            "InstanceType": "ml.p9.48xlarge", "AvailabilityZone": "us-west-2a",
            "StartTime": 1799753400, "EndTime": 1.8003582E9""";
    private static final Reply ONE_OFFERING = Reply.ok("""
            {"TrainingPlanOfferings": [{"TrainingPlanOfferingId": "tpo-1", "TargetResources": ["hyperpod-cluster"],
              "DurationHours": 168, "UpfrontFee": "146746.24", "CurrencyCode": "USD",
              "ReservedCapacityOfferings": [{"InstanceCount": 16, %s}]}]}""".formatted(SEGMENT));

    private final MockAws aws = new MockAws();
    private final Map<String, String> environment = aws.environment();
    private Optional<String> profile = Optional.empty();

    @AfterEach
    void stop() {
        aws.close();
    }

    @Test
    void asksForHyperPodAndKeepsATypeNewerThanTheSdk() {
        aws.on(MockAws.SEARCH, call -> ONE_OFFERING);
        LiveOfferings.Result result = search(query(16, 7), query(16, 8));

        assertThat(result.offerings()).singleElement().satisfies(offering -> {
            assertThat(offering.fee()).contains(new Money(146746.24));
            assertThat(offering.blocks())
                    .containsExactly(new Offering.Block(
                            "ml.p9.48xlarge", 16, START, START.plus(Duration.ofDays(7)), "us-west-2a"));
        });
        assertThat(result.replies()).contains("\"StartTime\": \"2027-01-12T11:30:00+00:00\"", "\"InstanceCount\": 16");
        assertThat(OfferingFiles.parse(result.replies(), "saved")).isEqualTo(result.offerings());
        MockAws.Call first = aws.calls().get(0);
        assertThat(first.body()).contains("\"TargetResources\":[\"hyperpod-cluster\"]", "\"ml.p9.48xlarge\"");
        assertThat(first.field("DurationHours")).isEqualTo("168");
        assertThat(first.authorization()).contains("DUMMYKEY", "/us-west-2/sagemaker/");
    }

    @Test
    void anEmptyListIsAnAnswerAndCallsAreBounded() {
        LiveOfferings.Result result = search(
                IntStream.rangeClosed(1, 100).mapToObj(days -> query(8, days)).toArray(OfferingQuery[]::new));
        assertThat(result.offerings()).isEmpty();
        assertThat(result.warnings()).extracting(Warning::code).containsExactly("searches-limited");
        assertThat(aws.calls(MockAws.SEARCH)).hasSize(LiveOfferings.MAX_SEARCHES);
    }

    @Test
    void keepsTheSearchWindowLegal() {
        Optional<Instant> end = Optional.of(NOW.plus(Duration.ofDays(3)));
        search(
                new OfferingQuery("us-west-2", "p5.48xlarge", "hyperpod-cluster", 4, 2, NOW.minusSeconds(9999), end),
                new OfferingQuery("us-west-2", "p5.48xlarge", "hyperpod-cluster", 4, 3, NOW, end));
        assertThat(Decimals.INSTANT.parse(aws.calls().get(0).field("StartTimeAfter")))
                .isAfter(NOW);
        assertThat(Decimals.INSTANT.parse(aws.calls().get(0).field("EndTimeBefore")))
                .isEqualTo(end.get());
        assertThat(aws.calls().get(1).field("EndTimeBefore")).isEmpty();
    }

    @Test
    void followsPagesOfOwnedPlansAndDescribesThoseWithoutSegments() {
        String plan = "{\"TrainingPlanName\": \"%s\", \"Status\": \"%s\"%s}";
        String segments = ", \"ReservedCapacitySummaries\": [{\"TotalInstanceCount\": 4, " + SEGMENT + "}]";
        aws.on(
                MockAws.LIST,
                call -> Reply.ok(
                        call.field("NextToken").isEmpty()
                                ? "{\"NextToken\": \"2\", \"TrainingPlanSummaries\": ["
                                        + plan.formatted("old", "Expired", "") + ","
                                        + plan.formatted("one", "Active", segments) + "]}"
                                : "{\"TrainingPlanSummaries\": [" + plan.formatted("two", "Scheduled", "") + "]}"));
        aws.on(
                MockAws.DESCRIBE,
                call -> Reply.ok(plan.formatted(call.field("TrainingPlanName"), "Scheduled", segments)));

        assertThat(search(query(4, 7)).offerings())
                .allMatch(owned -> owned.standing() == Offering.Standing.OWNED
                        && owned.blocks().get(0).nodes() == 4)
                .extracting(Offering::id)
                .containsExactly("one", "two");
        assertThat(aws.calls(MockAws.DESCRIBE)).hasSize(1);
    }

    @Test
    void warnsWhereOwnedPlansCannotBeListed() {
        aws.on(MockAws.LIST, call -> Reply.ok("{\"NextToken\": \"again\", \"TrainingPlanSummaries\": []}"));
        assertThat(search(query(4, 7)).warnings())
                .singleElement()
                .asString()
                .contains("ListTrainingPlans", "never end");
    }

    @Test
    void describesASharedPlanByItsArnAndKeepsTheOthersWhereOneIsNotFound() {
        String plan = "{\"TrainingPlanName\": \"%1$s\", \"TrainingPlanArn\": \"arn:%1$s\"%2$s}";
        aws.on(
                MockAws.LIST,
                call -> Reply.ok("{\"TrainingPlanSummaries\": [" + plan.formatted("gone", "") + ","
                        + plan.formatted("shared", "") + "]}"));
        aws.on(
                MockAws.DESCRIBE,
                call -> call.field("TrainingPlanName").equals("arn:shared")
                        ? Reply.ok(plan.formatted(
                                "shared",
                                ", \"ReservedCapacitySummaries\": [{\"TotalInstanceCount\": 4, " + SEGMENT + "}]"))
                        : Reply.error(400, "ResourceNotFound", ""));

        LiveOfferings.Result result = search(query(4, 7));

        assertThat(result.offerings()).extracting(Offering::id).containsExactly("shared");
        assertThat(result.warnings()).extracting(Warning::code).containsExactly("owned-plans-unknown");
        assertWarns(result.warnings(), "owned-plans-unknown", "Plans you already own may be missing");
    }

    @Test
    void asksForAnExtensionInALengthThatIsSold() {
        aws.on(
                MockAws.LIST,
                call -> Reply.ok(
                        "{\"TrainingPlanSummaries\": [{\"TrainingPlanName\": \"ours\", \"TrainingPlanArn\": \"arn:ours\","
                                + " \"ReservedCapacitySummaries\": [{\"TotalInstanceCount\": 4, " + SEGMENT + "}]}]}"));

        LiveOfferings.Result result = search(
                query(4, 3),
                new OfferingQuery(
                        "us-west-2",
                        "p9.48xlarge",
                        "hyperpod-cluster",
                        4,
                        17,
                        START.plus(Duration.ofDays(7)),
                        Optional.empty()));

        assertThat(aws.calls(MockAws.SEARCH))
                .map(call -> call.field("TrainingPlanArn") + " " + call.field("DurationHours"))
                .containsExactly(" 72", " 408", "arn:ours 504");
        assertThat(result.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ValidationException, 3", "ExpiredTokenException, 2"})
    void aSearchThatFailsKeepsTheQuotesOfTheOthers(String code, int searches) {
        aws.on(
                MockAws.SEARCH,
                call -> call.field("InstanceCount").equals("64") ? Reply.error(400, code, "no") : ONE_OFFERING);

        LiveOfferings.Result result = search(query(16, 7), query(64, 2), query(16, 8));

        assertThat(result.offerings()).hasSize(1);
        assertThat(result.warnings()).extracting(Warning::code).startsWith("searches-failed");
        assertWarns(result.warnings(), "searches-failed", "1 of " + searches + " searches failed");
        assertThat(aws.calls(MockAws.SEARCH)).hasSize(searches);
    }

    @Test
    void retriesThrottling() {
        aws.on(
                MockAws.SEARCH,
                call -> aws.calls().size() < 3 ? Reply.error(400, "ThrottlingException", "") : ONE_OFFERING);
        assertThat(search(query(16, 7)).offerings()).hasSize(1);
        assertThat(aws.calls(MockAws.SEARCH)).hasSize(3);
    }

    @Test
    void stopsAfterTheAttemptsThatTheSdkIsSetTo() {
        aws.on(MockAws.SEARCH, call -> Reply.error(500, "InternalFailure", ""));
        System.setProperty("aws.maxAttempts", "2");
        assertFails("internal error", "Try again");
        assertThat(aws.calls()).hasSize(2);
    }

    @Test
    void aQuotaThatRefusesLargeSizesLeavesTheSmallOnes() {
        aws.on(
                MockAws.SEARCH,
                call -> Integer.parseInt(call.field("InstanceCount")) > 16
                        ? Reply.error(400, "ResourceLimitExceeded", "limit is 16")
                        : ONE_OFFERING);
        LiveOfferings.Result result = search(query(64, 2), query(32, 4), query(64, 3), query(16, 7));
        assertThat(result.offerings()).hasSize(1);
        assertThat(result.warnings()).singleElement().asString().contains("32 or more", "limit is 16");
        assertThat(aws.calls(MockAws.SEARCH)).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "400, AccessDeniedException, access denied, sagemaker:SearchTrainingPlanOfferings",
        "400, ExpiredTokenException, login has expired, aws sso login",
        "400, UnrecognizedClientException, does not accept the credentials, work only in GovCloud",
        "400, ResourceLimitExceeded, quota is 0, Service Quotas",
        "400, ThrottlingException, throttled every retry, Try again",
        "400, ValidationException, what AWS said, Check the region",
        "500, InternalFailure, internal error, Try again"
    })
    void namesTheOperationTheCauseAndTheFix(int status, String code, String cause, String fix) {
        aws.on(MockAws.SEARCH, call -> Reply.error(status, code, "what AWS said"));
        assertFails(cause, fix);
    }

    @Test
    void explainsAConnectionThatBreaksOrAReplyThatIsNotAws() {
        aws.on(MockAws.SEARCH, call -> Reply.HANG_UP);
        assertFails("could not be reached", "Check the network");
        aws.on(MockAws.SEARCH, call -> Reply.ok("<html>Sign in to the guest network</html>"));
        assertFails("cannot be read", "proxy");
    }

    @Test
    void explainsANetworkThatIsDown() {
        aws.close();
        assertFails("could not be reached", "Check the network");
    }

    @Test
    void explainsAProfileThatIsMissingOrHasNoKeys(@TempDir Path folder) throws IOException {
        useProfile(folder, "region = us-east-1\n");
        assertFails("no AWS credentials", "profile research");
        profile = Optional.of("nobody");
        assertFails("no AWS credentials", "profile nobody");
        assertThat(aws.calls()).isEmpty();
    }

    @Test
    void explainsAnEmptyCredentialChain(@TempDir Path folder) throws IOException {
        // The SDK's chain reads the real environment, where it must find nothing to use or call.
        assumeTrue(System.getenv().keySet().stream()
                .noneMatch(name -> name.matches("AWS_(ACCESS|CONTAINER|WEB|PROFILE).*")));
        useProfile(folder, "region = us-east-1\n");
        profile = Optional.empty();
        System.clearProperty("aws.accessKeyId");
        assertFails("no AWS credentials were found", "aws configure");
    }

    @Test
    void ourRegionsAndTheirPlacesAreTheSdks() {
        assertThat(Regions.known()).allSatisfy(code -> {
            String description = RegionMetadata.of(Region.of(code)).description();
            assertThat(Regions.at(description))
                    .isEqualTo(Optional.of(code).filter(any -> !description.endsWith("(Central)")));
        });
    }

    @Test
    void aNamedProfileWinsOverKeysInTheEnvironment(@TempDir Path folder) throws IOException {
        useProfile(folder, "aws_access_key_id = PROFILEKEY\naws_secret_access_key = dummy\n");
        search(query(4, 7));
        assertThat(aws.calls().get(0).authorization()).contains("PROFILEKEY");
    }

    @Test
    void aProfileInTheEnvironmentYieldsToKeysButNeverToAnotherAccount() {
        environment.put("AWS_PROFILE", "nobody");
        search(query(4, 7));
        assertThat(aws.calls().get(0).authorization()).contains("DUMMYKEY");
        environment.remove("AWS_ACCESS_KEY_ID");
        assertFails("no AWS credentials", "profile nobody");
    }

    @ParameterizedTest
    @CsvSource({"AWS_ENDPOINT_URL_SAGEMAKER,127.0.0.1:4566", "AWS_ENDPOINT_URL,''", "AWS_MAX_ATTEMPTS,many"})
    void namesAVariableThatTheSdkCannotUse(String variable, String value) {
        environment.put(variable, value);
        assertThatThrownBy(() -> search(query(4, 7))).hasMessageContaining(variable + ": \"" + value + "\" is not a");
        assertThat(aws.calls()).isEmpty();
    }

    @Test
    void explainsAnSsoProfileWithoutALogin(@TempDir Path folder) throws IOException {
        useProfile(folder, """
                sso_session = podplan-test-never-logged-in
                sso_account_id = 111122223333
                sso_role_name = Reader
                [sso-session podplan-test-never-logged-in]
                sso_region = us-east-1
                sso_start_url = %s
                """.formatted(environment.get("AWS_ENDPOINT_URL")));
        assertFails("login has expired", "aws sso login --profile research");
    }

    /** The first round never fills the limit by itself. It is the questions that follow from its replies that do. */
    @Test
    void questionsOfTheSecondRoundThatFindNoSearchLeftAreCounted() {
        LiveOfferings.Result result = new LiveOfferings(
                        new AwsAccount(profile, environment), Clock.fixed(NOW, ZoneOffset.UTC))
                .search(
                        IntStream.rangeClosed(1, 18)
                                .mapToObj(days -> query(8, days))
                                .toList(),
                        replies -> IntStream.rangeClosed(1, 12)
                                .mapToObj(days -> query(4, days))
                                .toList());

        assertWarns(result.warnings(), "searches-limited", "the 24 most promising of 30");
    }

    @Test
    void aStartBeyondWhatIsOnSaleIsPointedOut() {
        Instant far = NOW.plus(Duration.ofDays(57));

        LiveOfferings.Result result =
                search(new OfferingQuery("us-west-2", "p5.48xlarge", "hyperpod-cluster", 4, 2, far, Optional.empty()));

        assertWarns(result.warnings(), "beyond-lead-time", "at most 56 days ahead");
    }

    @Test
    void theSizesThatAQuotaRefusesAreNamed() {
        aws.on(
                MockAws.SEARCH,
                call -> call.field("InstanceCount").equals("64")
                        ? Reply.error(400, "ResourceLimitExceeded", "over the limit")
                        : ONE_OFFERING);

        assertWarns(search(query(16, 7), query(64, 2)).warnings(), "quota", "No offerings of 64 or more p9.48xlarge");
    }

    private void useProfile(Path folder, String settings) throws IOException {
        Path config = Files.writeString(folder.resolve("config"), "[profile research]\n" + settings);
        System.setProperty("aws.configFile", config.toString());
        profile = Optional.of("research");
    }

    private void assertFails(String cause, String fix) {
        assertThatThrownBy(() -> search(query(16, 7)))
                .isInstanceOf(AwsException.class)
                .hasMessageContainingAll("SearchTrainingPlanOfferings in us-west-2 failed", cause, fix);
    }

    private LiveOfferings.Result search(OfferingQuery... queries) {
        return new LiveOfferings(new AwsAccount(profile, environment), Clock.fixed(NOW, ZoneOffset.UTC))
                .search(List.of(queries), replies -> List.of());
    }

    private static OfferingQuery query(int nodes, int days) {
        return new OfferingQuery("us-west-2", "p9.48xlarge", "hyperpod-cluster", nodes, days, START, Optional.empty());
    }
}
