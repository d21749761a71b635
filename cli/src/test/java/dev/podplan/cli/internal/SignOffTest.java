package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.CsvFiles;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of plan, simulate and reserve, from the command line to the browser. */
class SignOffTest {
    private static final String CASES = "src/test/resources/cases/";
    private static final List<String> NAMES = List.of("<script>", "=1+1", "a|b", "\u6771\u4eac");

    @TempDir
    Path out;

    @TempDir
    Path inputs;

    /** 10,000 steps of 10 s and 20 saves of a minute, on 4 nodes at $68.80, are $7,644.44 of training and $91.73 of saves. */
    @Test
    void aSmallRunAddsUpByHand() throws IOException {
        Run run = run("simulate", CASES + "calm.yaml", "--set", "budget=$10k");

        assertThat(run.number("sign_off.uses.training")).isCloseTo(7644.44, within(0.01));
        assertThat(run.number("sign_off.uses.overhead")).isCloseTo(91.73, within(0.01));
        assertThat(run.number("sign_off.approve_usd")).isEqualTo(7740);
        assertThat(run.number("sign_off.headroom_usd")).isEqualTo(2260);
        assertThat(text(open("small"), ".sign-off"))
                .contains("Go, on the conditions below.", "only if nodes can be rented", "$7,740", "without tax");
    }

    /** Ten hours of 4 nodes at $68.80. */
    @Test
    void aClusterLeftRunningHasItsOwnLine() throws IOException {
        run("simulate", CASES + "calm.yaml", "--set", "cluster.idle_after=10h");

        assertThat(read("report.md")).containsPattern("held without a job *\\| *\\\\?\\$2,752 ");
    }

    @Test
    void aHugeRunFitsTheSheetAndEveryFormatAgrees() throws IOException {
        Run run = run("simulate", CASES + "crowded.yaml");
        Browser page = open("huge");
        String sheet = text(page, ".sign-off");
        String markdown = read("report.md");
        Section csv = CsvFiles.rows(read("plans.csv"), "plans.csv", "nodes", new Problems())
                .get(0);

        assertThat(read("result.json")).isEqualTo(run.out());
        for (String figure : List.of("mean", "p50", "p90")) {
            double usd = run.number("cost_usd." + figure);
            String millionsOfYen = Format.count(Double.parseDouble(Format.significant(150 * usd / 1e6, 3)));
            assertThat(List.of(text(page, ".details"), markdown))
                    .allSatisfy(text -> assertThat(text).contains("¥" + millionsOfYen + "M"));
            assertThat(csv.optional(figure + "_cost_usd", Quantities.NUMBER).orElseThrow())
                    .isCloseTo(usd, within(0.01));
        }
        Instant late = Instant.parse(run.text("finish.p90"));
        assertThat(sheet).contains(minute(late, "Asia/Tokyo").substring(0, 10), "Tax at 10%");
        assertThat(text(page, ".details"))
                .contains(minute(late, "UTC"), minute(late, "Asia/Tokyo"), run.text("sign_off.input_hash"));
        assertThat(Files.size(out.resolve("report.html"))).isLessThan(1_000_000);

        List<Long> lines = dollars(page, "Where the dollars go");
        long mean = Math.round(run.number("cost_usd.mean"));
        assertThat(lines.subList(0, lines.size() - 1).stream()
                        .mapToLong(usd -> usd)
                        .sum())
                .isEqualTo(mean);

        assertThat(page.evaluate("document.querySelectorAll('script, img').length"))
                .isEqualTo(0L);
        assertThat(text(page, "h1")).isEqualTo(run.text("name")).contains(NAMES);
        assertThat(text(page, ".details")).contains(NAMES).contains("<img src=x> support");
        assertThat(markdown)
                .contains("| &lt;script&gt; |", "| =1+1 |", "| a\\|b |", "| \u6771\u4eac |")
                .doesNotContain("<script", "<img");

        Run again = Run.of("simulate", out.resolve("plan.yaml"), "--format", "json");
        assertThat(again.each("plan.jobs", "name")).startsWith(NAMES.toArray(String[]::new));
        for (String field : List.of("name", "cost_usd.mean", "sign_off.input_hash")) {
            assertThat(again.text(field)).as(field).isEqualTo(run.text(field));
        }
    }

    @Test
    void theOrderIsNeverDueInThePast() {
        Run run = Run.of(
                "plan", "--model", "llama-3.1-8b", "--tokens", "30B", "--nodes", 2, "--runs", 50, "--format", "json");

        assertThat(run.text("sign_off.order_by")).isEqualTo(Run.NOW.toString());
    }

    @Test
    void aPlanThatMissesItsLimitsIsANoGo() throws IOException {
        Run run = run(
                "plan",
                "../scenarios/examples/llama-70b.yaml",
                "--set",
                "budget=$150k",
                "--set",
                "cluster.nodes=8,16,32",
                "--runs",
                500);
        Browser page = open("infeasible");

        assertThat(run.code()).isEqualTo(3);
        assertThat(text(page, ".sign-off"))
                .startsWith("No-go.")
                .contains("It is short by about", "Do not order")
                .doesNotContain("Amount to approve", "Signature");
        assertThat(read("report.md")).doesNotContain("aws sagemaker");
        assertThat(page.evaluate("[...document.querySelectorAll('figcaption')].map(c => c.textContent).join()")
                        .toString())
                .contains(
                        "frontier",
                        "Cost of each run",
                        "Finish of each run",
                        "by what it buys",
                        "hours by activity",
                        "From start to finish")
                .contains("reserved days", "between saves", "What moves the cost", "Peak memory");
    }

    @Test
    void reserveNamesTheOfferingAndTheCommandThatBuysIt() throws IOException {
        Run run = run("reserve", CASES + "offerings.yaml");
        Browser page = open("reserve");
        String offering = run.text("plan.purchase.offerings.0");

        assertThat(text(page, ".lead")).startsWith("Go. Please approve");
        assertThat(text(page, ".sign-off"))
                .contains(
                        Format.dollars(run.number("plan.purchase.upfront_usd")),
                        "as quoted",
                        "(offer " + offering + ")",
                        run.text("plan.purchase.segments.0.zone"));
        assertThat(text(page, ".details"))
                .contains(run.each("offerings", "reason"))
                .contains("--training-plan-offering-id " + offering, "Last usable hour");
    }

    @Test
    void theSheetHasWhatAnApproverNeedsAndNoEngineering() throws IOException {
        Run run = run("plan", "../scenarios/examples/approval.yaml", "--nodes", 16, "--runs", 500);
        Browser page = open("approval");
        String sheet = text(page, ".sign-off");
        List<Long> amounts = dollars(page, "The amount");
        int expected = amounts.size() - 3;

        assertThat(text(page, ".lead")).contains("¥" + Format.count(run.number("sign_off.in_currency.approve")));
        assertThat(sheet)
                .contains("Japanese legal text", "Machine learning platform team", "Order by", "2027-01-12")
                .contains("due in full on ordering", "2027-01, with a fee", "The largest risks", "Signature")
                .doesNotContainPattern(
                        "P[159]0|GiB|hash|goodput|step|[a-z]_[a-z]|[a-z]{3}\\.[a-z]{3}| less|\\d\\.\\d\\d\\b");
        assertThat(amounts.subList(0, expected).stream().mapToLong(usd -> usd).sum())
                .isEqualTo(amounts.get(expected))
                .isEqualTo(amounts.get(expected + 2) - amounts.get(expected + 1));
        assertThat(amounts.get(expected + 1)).as("margin").isNotNegative();
    }

    /** The longest texts, in characters of double width, with every kind of line, condition and piece. */
    @Test
    void theFullestSheetStillFits() throws IOException {
        String wide = "\u6771";
        String scenario = """
                name: %s
                purpose: %s
                requester: %s
                start: 2027-01-11T11:30Z
                deadline: 300d
                budget: ¥990M
                runs: 100
                currency: {code: JPY, per_usd: 140..165}
                tax: 10%%
                extras: [{name: %s, amount: $20k}]
                credits: [{share: 10%%}]
                progress: {as_of: 2027-01-20T00:00Z, steps_done: 100, spent: $50k}
                jobs: [{name: %s, model: llama-3.1-70b, tokens: 600B, global_batch: 512, start_over: 20%%}]
                cluster: {nodes: 16}
                purchase:
                  segments:
                    - {kind: training-plan, nodes: 16, start: 2027-01-11T11:30Z, end: 2027-01-25T11:30Z, upfront: $0, offering: mine}
                    - {kind: training-plan, nodes: 16, start: 2027-02-01T11:30Z, end: 2027-02-20T11:30Z, upfront: $400k, owned: false, offering: %s}
                    - {kind: training-plan, nodes: 16, start: 2027-04-01T11:30Z, end: 2027-04-20T11:30Z, upfront: $400k, owned: false}
                    - {kind: on-demand, nodes: 16}
                """.formatted(
                wide.repeat(200), wide.repeat(200), wide.repeat(100), wide.repeat(60), "j".repeat(60), "a".repeat(60));
        run("simulate", Scenarios.write(inputs, "fullest.yaml", scenario));

        assertThat(text(open("fullest"), ".sign-off"))
                .contains("Nothing is reserved from 2027-01-25 to 2027-02-01", "1 later gap", "Signature");
    }

    @Test
    void aRunThatNeverFinishesHasNothingToApprove() {
        Run run = Run.of(
                "simulate", CASES + "calm.yaml", "--set", "failures.rate=100000", "--runs", 10, "--format", "markdown");

        assertThat(run.out())
                .contains("No-go. This run does not finish", "Where the hours go")
                .doesNotContain("## The amount", "NaN");
    }

    @Test
    void theHashFollowsTheSettingsAndNotTheTitle() {
        assertThat(hash("name=Other"))
                .isEqualTo(hash("name=Some"))
                .isNotEqualTo(hash("prices.on_demand=$68.81"))
                .isNotEqualTo(hash("seed=2"));
    }

    @Test
    void theSameBytesOnAnyNumberOfThreads() {
        List<String> pages = Stream.of(1, 3)
                .map(threads -> Run.of(
                                "simulate",
                                CASES + "failures.yaml",
                                "--format",
                                "markdown",
                                "--runs",
                                600,
                                "--threads",
                                threads)
                        .out())
                .toList();

        assertThat(pages.get(0)).contains("What moves the answer").isEqualTo(pages.get(1));
    }

    private static String hash(String setting) {
        return Run.of("simulate", CASES + "calm.yaml", "--format", "json", "--runs", 10, "--set", setting)
                .text("sign_off.input_hash");
    }

    private Run run(Object... args) {
        return Run.of(Stream.concat(Stream.of(args), Stream.of("--format", "json", "--out", out))
                .toArray());
    }

    /** With -Dscreenshots it also leaves pictures to look at. */
    private Browser open(String name) throws IOException {
        assertThat(read("report.html")).doesNotContain("NaN", "Infinity");
        Browser page = Browser.open(out.resolve("report.html"));
        return (Boolean.getBoolean("screenshots") ? page.screenshots(name) : page)
                .assertSound()
                .assertSignOffFitsOneSheet();
    }

    private String read(String file) throws IOException {
        return Files.readString(out.resolve(file));
    }

    private static String text(Browser page, String selector) {
        return page.evaluate("document.querySelector('" + selector + "').textContent")
                .toString()
                .strip();
    }

    /** The dollar amounts in the table under a heading. */
    private static List<Long> dollars(Browser page, String heading) {
        String table = page.evaluate("[...document.querySelectorAll('h2')].find(h => h.textContent == '" + heading
                        + "').parentNode.querySelector('table').textContent")
                .toString();
        return Pattern.compile("\\$([\\d,]+)")
                .matcher(table)
                .results()
                .map(amount -> Long.parseLong(amount.group(1).replace(",", "")))
                .toList();
    }

    private static String minute(Instant instant, String zone) {
        return LocalDateTime.ofInstant(instant, ZoneId.of(zone))
                .toString()
                .substring(0, 16)
                .replace('T', ' ');
    }
}
