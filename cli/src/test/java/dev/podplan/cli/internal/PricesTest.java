package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import dev.podplan.scenarios.internal.aws.MockAws;
import dev.podplan.scenarios.internal.aws.MockAws.Reply;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PricesTest {
    private static final String TOKYO = "ap-northeast-1";
    private static final PriceRow HYPERPOD = PriceRow.of("Cluster:ml.p5.48xlarge", "83.5000000000");

    /** Each wanted row stands behind cheaper look-alikes, so neither the first nor the cheapest is right. */
    private static final List<PriceRow> ROWS = List.of(
            PriceRow.of("Host:ml.p5.48xlarge", "71"),
            PriceRow.of("Cluster-Reserved:ml.p5.48xlarge", "72"),
            PriceRow.of("SpotTraining:ml.p5.48xlarge", "73"),
            PriceRow.of("Cluster:ml.p5.48xlarge-Extra", "74"),
            PriceRow.of("Cluster:ml.p5.48xlarge", "75", "regionCode", "ap-northeast-1-tpe-1"),
            HYPERPOD,
            PriceRow.of("Train:ml.p5.48xlarge", "80.25"),
            PriceRow.of("TrainingPlanUpfrontFee:ml.p5.48xlarge", "60.125").per("Quantity"),
            PriceRow.of("Cluster:ml.p9.96xlarge", "250"),
            PriceRow.of("BoxUsage:p5.48xlarge", "0.0", "operatingSystem", "Linux", "marketoption", "CapacityBlock"),
            PriceRow.of("BoxUsage:p5.48xlarge", "61", "operatingSystem", "SUSE", "marketoption", "OnDemand"),
            PriceRow.of("BoxUsage:p5.48xlarge", "62", "operatingSystem", "Linux", "preInstalledSw", "SQL Web"),
            PriceRow.of("UnusedBox:p5.48xlarge", "63", "operatingSystem", "Linux"),
            PriceRow.of("BoxUsage:p5.48xlarge", "69.5", "operatingSystem", "Linux", "marketoption", "OnDemand"),
            PriceRow.of("Storage", "0.13", "fileSystemType", "Windows"),
            PriceRow.of("Storage.SSD.100", "0.21", "fileSystemType", "Lustre"),
            PriceRow.of("Storage", "0.16", "fileSystemType", "Lustre"),
            PriceRow.of("Storage.SSD.1000", "0.71", "fileSystemType", "Lustre"));

    private static final List<String> EXPECTED = List.of(
            "hyperpod,ml.p5.48xlarge,ap-northeast-1,83.5,node-hour",
            "hyperpod,ml.p9.96xlarge,ap-northeast-1,250,node-hour",
            "training-job,ml.p5.48xlarge,ap-northeast-1,80.25,node-hour",
            "training-plan,ml.p5.48xlarge,ap-northeast-1,60.125,node-hour",
            "ec2,p5.48xlarge,ap-northeast-1,69.5,node-hour",
            "fsx,persistent-2-1000,ap-northeast-1,0.71,GB-month",
            "fsx,scratch-2,ap-northeast-1,0.16,GB-month");

    private final MockAws aws = new MockAws();

    @TempDir
    Path home;

    @AfterEach
    void stop() {
        aws.close();
    }

    @Test
    void showsEveryRateWithItsDateAndOriginWithoutTheNetwork() {
        assertThat(run("prices").out())
                .containsPattern("hyperpod +ml.p5.48xlarge +\\$66.048 +node-hour +2026-10-29 +default");
        Run tokyo = run("prices", "--region", TOKYO, "--instance", "p5.48xlarge", "--format", "json");
        assertThat(tokyo.number("prices.0.usd")).isEqualTo(82.56);
        assertThat(tokyo.text("prices.0.origin")).isEqualTo("estimated");
        assertThat(tokyo.text("prices.0.source")).contains("$68.80");
        assertThat(aws.calls()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--region, tokyo, ap-northeast-1",
        "--instance, p5.48xlarg, p5.48xlarge",
        "--product, fxs, fsx",
        "--set, regoin=x, region",
        "--set, region=ohio, us-east-2"
    })
    void suggestsWhatWasMeant(String option, String typed, String meant) {
        Run run = run("prices", option, typed);
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("Did you mean " + meant + "?");
    }

    @Test
    void updatesThroughPagesAndThrottling() {
        aws.on(MockAws.GET_PRODUCTS, call -> {
            if (aws.calls().size() == 2) {
                return Reply.error(400, "ThrottlingException", "Rate exceeded");
            }
            return Reply.ok(
                    call.field("NextToken").isEmpty()
                            ? PriceRow.reply(ROWS.subList(0, 7), "page-2")
                            : PriceRow.reply(ROWS.subList(7, ROWS.size()), ""));
        });
        Run update = run("prices", "update", "--region", TOKYO);

        assertThat(update.out())
                .as(update.err())
                .contains("Updated 7 rates")
                .containsPattern("est. \\$82.56 +\\$83.50");
        assertThat(saved("2026-12-25")).isEqualTo(EXPECTED);
        assertThat(aws.calls())
                .hasSize(7)
                .allMatch(call ->
                        call.body().contains(TOKYO) && call.authorization().contains("/us-east-1/pricing/"))
                .extracting(call -> call.field("ServiceCode"))
                .containsOnly("AmazonSageMaker", "AmazonEC2", "AmazonFSx");
    }

    @Test
    void everyFormOfFileGivesTheSameRates() throws IOException {
        for (String text : List.of(
                PriceRow.bulkJson(ROWS, false),
                PriceRow.bulkJson(ROWS, true),
                PriceRow.bulkCsv(ROWS),
                "\uFEFF" + PriceRow.bulkCsv(ROWS).replace(',', ';').replace("\n", "\r\n"),
                PriceRow.bulkCsv(ROWS).replace(',', ';').replaceAll("(;\\d+)\\.(\\d+;USD)", "$1,$2"),
                PriceRow.reply(ROWS, ""))) {
            Files.deleteIfExists(home.resolve("prices.json"));
            assertThat(update(text).err()).isEmpty();
            assertThat(saved("2026-12-18")).isEqualTo(EXPECTED);
        }
        assertThat(aws.calls()).isEmpty();
    }

    @Test
    void aFailedUpdateLeavesTheOldPricesWhole() throws IOException {
        update(PriceRow.bulkJson(List.of(PriceRow.of("Cluster:ml.p5.48xlarge", "90")), false));
        String before = Files.readString(home.resolve("prices.json"));
        String json = PriceRow.bulkJson(ROWS, false);
        String csv = PriceRow.bulkCsv(ROWS);

        assertFails(update(json.substring(0, json.length() - 2)), 2, "cut short");
        assertFails(update(csv.substring(0, csv.length() - 3)), 2, "cut short");
        assertFails(update(csv.substring(0, csv.lastIndexOf("0.71") + 3)), 2, "in the middle of a row");
        assertFails(update(json, "--region", "us-west-2"), 2, "one of: " + TOKYO);
        assertFails(
                update(PriceRow.bulkCsv(List.of(HYPERPOD, PriceRow.of("Cluster:ml.p5.48xlarge", "84")))),
                2,
                "ambiguous");
        aws.on(
                MockAws.GET_PRODUCTS,
                call -> call.field("ServiceCode").equals("AmazonFSx")
                        ? Reply.error(400, "AccessDeniedException", "no")
                        : Reply.ok(PriceRow.reply(ROWS, "")));
        assertFails(run("prices", "update", "--region", TOKYO), 4, "IAM action pricing:GetProducts");
        aws.on(MockAws.GET_PRODUCTS, call -> Reply.ok("{\"PriceList\": [\"{\\\"product\"]}"));
        assertFails(run("prices", "update", "--region", TOKYO), 4, "cannot be read");

        assertThat(home.resolve("prices.json")).hasContent(before);
    }

    /** skypilot #4657 and #3615 took a reservation-only row's 0 for a price, or dropped the row without a word. */
    @Test
    void aRowWithoutAPriceNeedsAQuote() throws IOException {
        Run run = update(
                PriceRow.bulkCsv(List.of(
                        HYPERPOD,
                        PriceRow.of("Cluster:ml.p5e.48xlarge", "0.0000000000"),
                        PriceRow.of("Train:ml.p5.48xlarge", "80").per("Days"))),
                "--format",
                "json");
        run.assertWarns("needs-quote", "ml.p5e.48xlarge");
        run.assertWarns("needs-quote", "per \"Days\"");
        assertThat(saved("2026-12-18")).containsExactly(EXPECTED.get(0));
    }

    /** opencost #2796 showed p4d.24xlarge at $0.032 an hour after the feed changed. */
    @Test
    void aThousandfoldFallIsRefusedUnlessForced() throws IOException {
        String feed = PriceRow.bulkCsv(List.of(PriceRow.of("BoxUsage:p4d.24xlarge", "0.032")));
        assertFails(update(feed), 2, "$0.032 is implausibly far from the $30.09784");
        assertThat(update(feed, "--force").out()).contains("Updated 1 rate");
    }

    /** skypilot #2780 and #7304 repriced an old cost report after a catalog update, or crashed on it. */
    @Test
    void aResultKeepsThePricesItWasMadeWith() throws IOException {
        Path scenario = tenHoursOnFourNodes("");
        Run first = run("simulate", scenario, "--format", "json", "--out", home.resolve("result"));
        update(PriceRow.bulkCsv(List.of(HYPERPOD)));

        assertThat(first.number("cost_usd.lines.on_demand")).isCloseTo(40 * 82.56, within(0.01));
        assertThat(run("simulate", home.resolve("result/plan.yaml"), "--format", "json")
                        .number("cost_usd.mean"))
                .isEqualTo(first.number("cost_usd.mean"));
        assertThat(run("simulate", scenario, "--format", "json").number("cost_usd.lines.on_demand"))
                .isCloseTo(40 * 83.5, within(0.01));
    }

    /** skypilot #2312 showed the controller's price for the whole of a spot job. */
    @Test
    void nodesAndControllerAreEachBilledAtTheirOwnRate() throws IOException {
        Run run = run("simulate", tenHoursOnFourNodes(", controller: ml.m5.4xlarge"), "--format", "json");
        assertThat(run.number("cost_usd.lines.on_demand")).isCloseTo(40 * 82.56, within(0.01));
        assertThat(run.number("cost_usd.lines.controller")).isCloseTo(10 * 0.922 * 1.25, within(0.01));
    }

    @Test
    void anUnknownInstanceTypeGetsAnEmptyAnswer() {
        Run run = run("prices", "update", "--instance", "ml.p99.large");
        assertThat(run.code()).isZero();
        assertThat(run.out()).contains("Nothing was changed");
        assertThat(run.err()).contains("ml.p99.large");
        assertThat(aws.calls().get(0).body()).contains("instanceName", "ml.p99.large");
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void readsARecordedGetProductsRowAndRefusesTheOtherSamples() throws IOException {
        try (Stream<Path> files = Files.list(Shared.path("samples/aws"))) {
            assertThat(files).isNotEmpty().allSatisfy(file -> {
                Run run = run("prices", "update", "--from", file, "--format", "csv");
                if (file.getFileName().toString().startsWith("getproducts")) {
                    assertThat(run.out()).contains("ec2,m5.large,us-east-1,0.096,node-hour,2021-02");
                } else {
                    assertFails(run, 2, "is not an AWS price list");
                }
            });
        }
    }

    @Test
    void streamsAFileFourTimesTheHeapAndLoadsNoSdkClass() throws IOException, InterruptedException {
        Path file = home.resolve("index.json");
        String[] halves = PriceRow.bulkJson(ROWS, false).split("(?<=\"products\": \\{)", 2);
        String filler =
                PriceRow.of("Host:ml.p5.48xlarge", "1", "note", "x".repeat(400)).product();
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(halves[0]);
            for (int sku = 0; sku < (64 << 20) / filler.length(); sku++) {
                out.write("\"F" + sku + "\": " + filler + ",\n");
            }
            out.write(halves[1]);
        }
        ProcessBuilder java = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx16m",
                        "-XX:+UseSerialGC",
                        "-verbose:class",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Podplan.class.getName(),
                        "prices",
                        "update",
                        "--from",
                        file.toString())
                .redirectErrorStream(true);
        java.environment().putAll(environment());
        Process process = java.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(process.waitFor()).isZero();
        assertThat(saved("2026-12-18")).isEqualTo(EXPECTED);
        assertThat(output.lines())
                .anyMatch(line -> line.contains(AwsOptions.class.getName()))
                .noneMatch(line -> line.contains("software.amazon"));
    }

    @Test
    void anInstanceTypeThatTheListLacksIsNamed() throws IOException {
        update(
                        PriceRow.bulkCsv(List.of(HYPERPOD)),
                        "--instance",
                        "p5.48xlarge",
                        "--instance",
                        "p4d.24xlarge",
                        "--format",
                        "json")
                .assertWarns("not-listed", "p4d.24xlarge\" in " + TOKYO);
    }

    private Path tenHoursOnFourNodes(String moreOfTheCluster) throws IOException {
        return Files.writeString(home.resolve("scenario.yaml"), """
                region: ap-northeast-1
                runs: 10
                jobs: [{name: evaluation, duration: 10h}]
                cluster: {nodes: 4, spares: 0, setup_time: 0%s}
                storage: none
                failures: {rate: 0}
                """.formatted(moreOfTheCluster));
    }

    private static void assertFails(Run run, int code, String cause) {
        assertThat(run.err()).contains(cause);
        assertThat(run.code()).isEqualTo(code);
    }

    /** The listed rates in Tokyo from that day, as a later command sees them. */
    private List<String> saved(String asOf) {
        return run("prices", "--region", TOKYO, "--format", "csv")
                .out()
                .lines()
                .filter(line -> line.contains("," + asOf + ",default,"))
                .map(line -> line.substring(0, line.indexOf("," + asOf)))
                .toList();
    }

    private Run update(String text, String... more) throws IOException {
        Path file = Files.writeString(home.resolve("download"), text);
        return run(Stream.concat(Stream.of("prices", "update", "--from", file), Stream.of(more))
                .toArray());
    }

    private Run run(Object... args) {
        return Run.in(environment(), args);
    }

    private Map<String, String> environment() {
        Map<String, String> environment = aws.environment();
        environment.put("PODPLAN_HOME", home.toString());
        return environment;
    }
}
