package dev.podplan.cli.internal;

import static dev.podplan.cli.internal.TrackedRun.CUR;
import static dev.podplan.cli.internal.TrackedRun.NODES;
import static dev.podplan.cli.internal.TrackedRun.nodes;
import static dev.podplan.cli.internal.TrackedRun.row;
import static dev.podplan.cli.internal.TrackedRun.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Four nodes at $10 cost $500 on January 11, from 11:30, and $960 on each later day. */
class BillFormatsTest {
    private static final String FOCUS = """
            BilledCost,BillingCurrency,ChargeCategory,ChargePeriodEnd,ChargePeriodStart,ConsumedQuantity,RegionId,ServiceName,SkuMeter,Tags
            500,USD,Usage,2027-01-12T00:00:00.000Z,2027-01-11T00:00:00.000Z,50,us-east-1,Amazon SageMaker,USE1-Cluster:ml.p5.48xlarge,"{""team"":""a,b""}"
            9.6E2,USD,Usage,2027-01-13T00:00:00.000Z,2027-01-12T00:00:00.000Z,96,us-east-1,Amazon SageMaker,USE1-Cluster:ml.p5.48xlarge,NULL
            7,USD,Usage,2027-01-13T00:00:00.000Z,2027-01-12T00:00:00.000Z,NULL,us-east-1,Amazon Route 53,HostedZone,NULL
            """;
    private static final String LEGACY = """
            lineItem/UsageStartDate,lineItem/UsageEndDate,lineItem/LineItemType,lineItem/ProductCode,lineItem/UsageType,lineItem/UnblendedCost
            2027-01-11T00:00:00Z,2027-01-12T00:00:00Z,Usage,AmazonSageMaker,USE1-Cluster:ml.p5.48xlarge,500
            2027-01-12T00:00:00Z,2027-01-13T00:00:00Z,Usage,AmazonSageMaker,USE1-Cluster:ml.p5.48xlarge,960
            2027-01-12T00:00:00Z,2027-01-13T00:00:00Z,Usage,AmazonRoute53,HostedZone,7
            """;
    private static final String BOTH_KEYS = "\"Amazon SageMaker\", \"" + NODES + "\"";

    @TempDir
    static Path folder;

    private static TrackedRun plan;

    @BeforeAll
    static void approve() {
        plan = TrackedRun.plain(folder, "currency={code: JPY, per_usd: 150}");
    }

    static Stream<Arguments> formats() {
        return Stream.of(
                Arguments.of("FOCUS 1.2", FOCUS),
                Arguments.of("FOCUS 1.0", FOCUS.replace("SkuMeter", "x_UsageType")),
                Arguments.of("legacy CUR", LEGACY),
                Arguments.of(
                        "a spreadsheet's",
                        "Costs\n\n" + LEGACY.replace(',', ';').replace("960", "960,00") + "Total;;;;;1467\n"),
                Arguments.of(
                        "in yen",
                        FOCUS.replace("USD", "JPY")
                                .replace("500,", "75000,")
                                .replace("9.6E2", "144000")
                                .replace("\n7,", "\n1050,")),
                Arguments.of(
                        "two keys, in pages",
                        pages("SERVICE,USAGE_TYPE", BOTH_KEYS, "\"Amazon Route 53\", \"HostedZone\"")),
                Arguments.of("no definitions", pages("", BOTH_KEYS, "\"Amazon Route 53\", \"HostedZone\"")),
                Arguments.of("by usage type", pages("USAGE_TYPE", '"' + NODES + '"', "\"HostedZone\"")),
                Arguments.of("by service", pages("SERVICE", "\"Amazon SageMaker\"", "\"Amazon Route 53\"")));
    }

    /** Each is read alone, and then beside a CUR of the same two days. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("formats")
    void everyFormatGivesTheSame(String name, String text) {
        Path bill = plan.file("bill.txt", text);
        Run alone = track(bill);
        Run twice = track(bill, plan.file("daily.csv", CUR + day(11, 500) + day(12, 960)));

        assertThat(alone.number("spent_usd")).as(name).isEqualTo(1460);
        assertThat(table(alone, "left_out", "reason", "usd")).isEqualTo(Map.of("other-service", 7.0));
        assertThat(alone.number("forecast_usd.mean")).isEqualTo(4000);
        assertThat(twice.number("spent_usd")).isEqualTo(1460);
        assertThat(twice.each("warnings", "code")).contains("bills-overlap");
    }

    // Yesterday's export has 20 hours, the last of them in part. Today's has hours 10 to 30. That is 30 × $40.
    @Test
    void overlappingExportsCountEachHourOnce() {
        String earlier = CUR + nodes(0, 19, 10) + nodes(19, 20, 3);
        String later = CUR + nodes(10, 30, 10);

        assertThat(track(plan.file("a.csv", earlier), plan.file("b.csv", later)).number("spent_usd"))
                .isEqualTo(1200);
        assertThat(track(plan.file("joined.csv", earlier + later)).number("spent_usd"))
                .isEqualTo(1200);
    }

    @Test
    void partsOfOneExportAreAdded() {
        String half = nodes(0, 30, 5);
        String named = CUR.replace("\n", ",line_item_resource_id\n");
        Run byName = track(plan.file("cur-00001.csv", CUR + half), plan.file("cur-00002.csv", CUR + half));
        Run byResource = track(
                plan.file("a.csv", named + half.replace("\n", ",cluster-a\n")),
                plan.file("b.csv", named + half.replace("\n", ",cluster-b\n")));

        assertThat(List.of(byName, byResource)).allSatisfy(run -> {
            assertThat(run.number("spent_usd")).isEqualTo(1200);
            assertThat(run.each("warnings", "code")).doesNotContain("bills-overlap");
        });
    }

    // A discount of $96 on $960 counts once, as a row of its own or in the net cost. Usage that a Savings Plan covers
    // counts at its list price.
    @Test
    void discountsAndRefundsLowerTheLine() {
        String discount = row(12.5, 36.5, "EdpDiscount", "AmazonSageMaker", NODES, 0, -96);
        String net = CUR.replace("\n", ",line_item_net_unblended_cost\n");
        Map<String, Integer> spent = Map.of(
                CUR + day(12, 960) + discount, 864,
                CUR + day(12, 960) + discount.replace("EdpDiscount", "Refund").replace(NODES, ""), 864,
                net + day(12, 960).replace("\n", ",864\n") + discount.replace("\n", ",\n"), 864,
                net + day(12, 960).replace("\n", ",\n") + discount.replace("\n", ",\n"), 864,
                CUR
                                + day(12, 960).replace("Usage,", "SavingsPlanCoveredUsage,")
                                + day(12, -960).replace("Usage,", "SavingsPlanNegation,"),
                        960);

        spent.forEach(
                (text, usd) -> assertThat(track(plan.file("bill.csv", text)).number("spent_usd"))
                        .as(text)
                        .isEqualTo((double) usd));
    }

    // Most of the hours are missing, which must not pass for a higher price. A row that says nothing of itself, as a
    // credit
    // in Cost Explorer, is left out.
    @Test
    void emptyCellsMisleadNobody() {
        String bill = CUR
                + day(11, 500)
                + day(12, 960).replace(",96.0,", ",,")
                + day(12, -70).replace("Usage,", ",").replace(NODES, "");
        Run run = track(plan.file("bill.csv", bill));

        assertThat(run.number("forecast_usd.mean")).isEqualTo(4000);
        assertThat(table(run, "left_out", "reason", "usd")).isEqualTo(Map.of("other-usage", -70.0));
        assertThat(track(plan.file("bill.csv", CUR + row(0, 36.5, "Usage", "AmazonFSx", "USE1-Storage", 1, 1)))
                        .each("warnings", "code"))
                .containsExactly("nodes-not-billed");
    }

    @Test
    void whatCannotBeReadRightIsRefused() {
        String page = page("SERVICE,USAGE_TYPE", 11, BOTH_KEYS, 500, false);
        Map.of(
                        FOCUS.replace("USD", "EUR"), "bill.txt:2: BillingCurrency: \"EUR\" is not US dollars",
                        page.replace("USD", "CNY"), "\"CNY\" is not US dollars",
                        LEGACY.replace("960", ""), "bill.txt:3: lineItem/UnblendedCost: is empty",
                        LEGACY.replace("960", "lots"), "bill.txt:3: lineItem/UnblendedCost: \"lots\" is not a number",
                        LEGACY.substring(0, LEGACY.length() - 20), "If the file was cut off",
                        LEGACY.replace("UnblendedCost", "Other"), "without the column line_item_unblended_cost",
                        page.replace("Unblended", "Amortized"), "has no UnblendedCost",
                        page.substring(0, page.length() - 9), "is not whole JSON")
                .forEach((text, message) -> {
                    Run run = track(plan.file("bill.txt", text));
                    assertThat(run.code()).as(text).isEqualTo(2);
                    assertThat(run.err().replaceAll("\\s+", " ")).contains(message);
                });
        assertThat(track(plan.file("bill.txt", page("SERVICE,USAGE_TYPE", 11, BOTH_KEYS, 500, true)))
                        .each("warnings", "code"))
                .contains("bill-incomplete");
    }

    @Test
    void aBillThatMayMisleadIsPointedOut() {
        Path bill = plan.file("daily.csv", CUR + day(11, 500) + day(12, 960));
        track(bill, bill).assertWarns("file-repeated", "counted once");
        track(plan.file("yen.csv", FOCUS.replace("USD", "JPY"))).assertWarns("bill-converted", "rate of 150");
        track(plan.file("coarse.json", page("SERVICE", 11, "\"Amazon SageMaker\"", 500, false)))
                .assertWarns("bill-by-service", "by SERVICE and USAGE_TYPE");
        track(plan.file("other.csv", CUR + day(11, 500).replace("USE1", "USW2")))
                .assertWarns("bill-unmatched", "ml.p5.48xlarge in us-east-1");
        track(plan.file("new.csv", CUR + day(11, 500) + day(12, 960).replace("Cluster:", "Novel:")))
                .assertWarns("usage-type-unknown", "$960 of USE1-Novel");
        track(plan.file("month.csv", CUR + row(0, 400, "Usage", "AmazonSageMaker", NODES, 400, 4000)))
                .assertWarns("bill-runs-on", "ends after 2027-01-13");
        plan.at(96.5, bill).assertWarns("bill-has-gaps", "2.5 days");
    }

    // Half a million rows of $0.004 are the run's $2,000, and as many of $0.001 are $500 of 25,000 other usage types.
    @Test
    void aMillionRowsAreReadInASmallHeap() throws IOException, InterruptedException {
        Path bill = folder.resolve("million.csv.gz");
        List<String> hours = IntStream.range(0, 50)
                .mapToObj(hour -> TrackedRun.hour(hour) + "," + TrackedRun.hour(hour + 1) + ",Usage,")
                .toList();
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new GZIPOutputStream(Files.newOutputStream(bill)), StandardCharsets.UTF_8))) {
            out.write(CUR);
            for (int i = 0; i < 500_000; i++) {
                out.write(hours.get(i % 50) + "AmazonSageMaker," + NODES + ",0.0004,0.004\n");
                out.write(hours.get(i % 50) + "AWSLambda,Type-" + i / 20 + ",1,0.001\n");
            }
        }
        Path json = folder.resolve("million.json");
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx48m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Podplan.class.getName(),
                        "track",
                        plan.approved().toString(),
                        bill.toString(),
                        "--as-of=" + TrackedRun.hour(50),
                        "--steps-done=18000",
                        "--format=json")
                .redirectOutput(json.toFile());
        command.environment().put("PODPLAN_HOME", folder.toString());
        Process process = command.start();
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        Run run = new Run(process.waitFor(), Files.readString(json), err);

        assertThat(run.number("spent_usd")).isEqualTo(2000);
        assertThat(run.number("left_out.0.usd")).isEqualTo(500);
    }

    /** At the end of January 12, on schedule. */
    private static Run track(Path... bills) {
        return plan.at(
                36.5,
                Stream.concat(Stream.of(bills), Stream.of("--steps-done", 13_140))
                        .toArray());
    }

    private static String day(int date, double usd) {
        return row(24 * (date - 11) - 11.5, 24 * (date - 10) - 11.5, "Usage", "AmazonSageMaker", NODES, usd / 10, usd);
    }

    /** The second day's groups are split between two pages, as Cost Explorer does. */
    private static String pages(String grouping, String nodes, String other) {
        return page(grouping, 11, nodes, 500, true)
                + page(grouping, 12, nodes, 960, true)
                + page(grouping, 12, other, 7, false);
    }

    private static String page(String grouping, int date, String keys, int usd, boolean more) {
        String definitions = Stream.of(grouping.split(",", -1))
                .filter(key -> !key.isEmpty())
                .map(key -> "{\"Type\": \"DIMENSION\", \"Key\": \"" + key + "\"}")
                .collect(Collectors.joining(", "));
        return """
                {"GroupDefinitions": [%s], %s
                 "ResultsByTime": [{"TimePeriod": {"Start": "2027-01-%d", "End": "2027-01-%d"}, "Total": {}, "Estimated": true,
                   "Groups": [{"Keys": [%s], "Metrics": {"UnblendedCost": {"Amount": "%d", "Unit": "USD"}}}]}]}
                """.formatted(definitions, more ? "\"NextPageToken\": \"abc\"," : "", date, date + 1, keys, usd);
    }
}
