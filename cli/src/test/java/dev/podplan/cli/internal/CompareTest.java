package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.reports.internal.document.Version;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareTest {
    private static final String CALM = "src/test/resources/cases/calm.yaml";
    private static final String FAILURES = "src/test/resources/cases/failures.yaml";

    /** 10,000 steps of 10 s and 20 saves of 60 s, on 4 nodes. */
    private static final double CALM_NODE_HOURS = 4 * 101_200 / 3600.0;

    @TempDir
    private Path folder;

    @Test
    void aDearerNodeHourCostsItsNodeHoursMore() {
        Run run = json(CALM, "--change", "dear:prices.on_demand=78.8");
        assertThat(run.number("differences.0.cost_usd.lines.on_demand.mean"))
                .isCloseTo(10 * CALM_NODE_HOURS, within(1e-6));
        assertThat(run.text("differences.0.cost_usd.real")).isEqualTo("true");
        assertThat(run.text("differences.0.hours.real")).isEqualTo("false");
        assertThat(run.each("changes", "key")).containsExactly("prices.on_demand");
        assertThat(run.each("cases", "name")).containsExactly("calm.yaml", "dear");
    }

    @Test
    void theSameDrawsShowAChangeThatSeparateRunsWouldLoseInNoise() {
        Run run = json(FAILURES, "--change", "failures.restart=310s");
        double before = run.number("cases.0.cost_usd.mean");
        assertThat(run.number("differences.0.cost_usd.mean"))
                .isPositive()
                .isCloseTo(run.number("cases.1.cost_usd.mean") - before, within(0.01));
        assertThat(run.number("differences.0.cost_usd.std_error"))
                .isLessThan(run.number("cases.0.cost_usd.std_error") / 2);
        assertThat(before)
                .isEqualTo(Run.of("simulate", FAILURES, "--runs", 200, "--format", "json")
                        .number("cost_usd.mean"));
    }

    @Test
    void setAppliesToEveryScenarioAndAllShareOneSeed() {
        Run run = json(FAILURES, FAILURES, "--set", "start=", "--set", "failures.rate=8", "--change", "seed=5");
        assertThat(run.each("changes", "key")).isEmpty();
        assertThat(run.each("differences", "cost_usd.mean")).containsExactly("0", "0");
        run.assertWarns("draws-shared", "the first scenario's seed and runs");
    }

    @Test
    void theFinishIsAlsoShownInTheScenariosTimeZone() throws IOException {
        Path tokyo = folder.resolve("tokyo.json");
        Files.writeString(
                tokyo,
                Run.of(
                                "simulate",
                                CALM,
                                "--set",
                                "timezone=Asia/Tokyo",
                                "--set",
                                "start=2027-01-11T00:00Z",
                                "--format",
                                "json")
                        .out());

        // The calm run takes 28 hours and 7 minutes, and Tokyo is 9 hours ahead.
        assertThat(Run.of("compare", tokyo, CALM).out())
                .containsPattern("P90 finish +2027-01-12 04:0[67] UTC")
                .containsPattern("In Asia/Tokyo +2027-01-12 13:0[67]");
    }

    @Test
    void aSavedResultKeepsItsPricesAndIsReplayed() throws IOException {
        Run run =
                Run.of("compare", saved(CALM, text -> text), CALM, "--set", "prices.on_demand=100", "--format", "json");
        assertThat(run.number("cases.0.cost_usd.mean")).isCloseTo(68.8 * CALM_NODE_HOURS, within(1e-6));
        assertThat(run.number("cases.1.cost_usd.mean")).isCloseTo(100 * CALM_NODE_HOURS, within(1e-6));
        assertThat(run.text("cases.0.reproduced")).isEqualTo("true");
        assertThat(run.text("differences.0.paired")).isEqualTo("true");
        assertThat(run.each("changes", "key")).containsExactly("prices.on_demand");
    }

    @Test
    void aSavedResultThatTodaysModelDoesNotRepeatIsShownAsSaved() throws IOException {
        Run run = json(saved(CALM, text -> text.replaceFirst("\"mean\": [\\d.]+", "\"mean\": 7000")), CALM);
        assertThat(run.number("cases.0.cost_usd.mean")).isEqualTo(7000);
        assertThat(run.number("differences.0.cost_usd.mean")).isCloseTo(68.8 * CALM_NODE_HOURS - 7000, within(1e-6));
        assertThat(run.text("differences.0.paired")).isEqualTo("false");
        assertThat(run.err()).contains("is shown as saved, at $7,000", "$7,736");
    }

    /** A plan.yaml with another seed stands in for a release that draws other numbers. */
    @Test
    void onlyAnEarlierReleasesResultMayDifferBySamplingError() throws IOException {
        UnaryOperator<String> otherDraws = text -> text.replace("\\nseed: 1\\n", "\\nseed: 2\\n");
        UnaryOperator<String> earlier =
                text -> otherDraws.apply(text).replace("\"" + Version.NUMBER + "\"", "\"0.1.0\"");

        Run agrees = json(saved(FAILURES, earlier), FAILURES);
        assertThat(agrees.text("cases.0.reproduced")).isEqualTo("true");
        assertThat(agrees.each("warnings", "code")).doesNotContain("saved-result-differs");
        json(saved(FAILURES, otherDraws), FAILURES).assertWarns("saved-result-differs", "is shown as saved");
        for (String field : List.of("mean", "p90")) {
            Path edited = saved(FAILURES, text -> earlier.apply(text).replaceFirst("\"" + field + "\": ", "$01"));
            assertThat(json(edited, FAILURES).each("warnings", "code")).contains("saved-result-differs");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "p50":                | "median":                 | cost_usd.p50
            "goodput": [\\d.]+    | "goodput": "high"         | goodput
            "nodes": 4            | "nodes": [4]              | plan.nodes
            "kind": "on-demand"   | "kind": "training-plan"   | plan.purchase
            "start": "2027        | "start": "next 2027       | start
            "on_demand":          | "coffee":                 | cost_usd.lines
            "seed": 1             | "seed": null              | seed
            """)
    void aDamagedResultIsRefusedAtItsField(String written, String edited, String field) throws IOException {
        Run run = json(saved(CALM, text -> text.replaceFirst(written, edited)), CALM);

        assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(run.err())
                .containsPattern("approved.json:\\d+: " + field + ": is missing, or is not as podplan writes it");
    }

    @Test
    void aSavedResultThatCannotBeReplayedIsStillCompared() throws IOException {
        Run run = json(saved(CALM, text -> text.replace("setup_time: 0s", "retired_key: 0s")), CALM);
        run.assertWarns("saved-result-not-replayed", "retired_key");
        assertThat(run.number("differences.0.cost_usd.mean")).isCloseTo(0, within(1e-6));
    }

    @Test
    void aPlannedResultHasNotMovedFromItsOwnScenario() throws IOException {
        Object scenario = Files.writeString(
                folder.resolve("small.yaml"),
                "start: 2027-01-11\nruns: 200\ncluster: {nodes: 2}\njobs: [{model: llama-3.1-8b, tokens: 30B}]\n");
        Path result = Files.writeString(
                folder.resolve("approved.json"),
                Run.of("plan", scenario, "--format", "json").out());
        Run run = json(result, scenario);
        assertThat(run.each("changes", "key")).isEmpty();
        assertThat(run.text("cases.1.source")).isEqualTo("planned");
        assertThat(run.number("differences.0.cost_usd.mean")).isCloseTo(0, within(1e-6));
    }

    @Test
    void theBillShowsTheApproversLinesAndCurrency() {
        String page = Run.of(
                        "compare",
                        CALM,
                        "--runs",
                        1,
                        "--set",
                        "currency={code: JPY, per_usd: 100}",
                        "--change",
                        "tax=10%",
                        "--format",
                        "markdown")
                .out();
        assertThat(page)
                .contains(
                        "| On-demand nodes | $7,736 | $7,736 | $0 | ± $0 | same |",
                        "| Tax | $0 | $774 | +$774 |",
                        "| Total | $7,736 | $8,510 | +$774 |",
                        "| Mean in JPY | 774,000 at 100 | 851,000 at 100 |");
    }

    @Test
    void oneCaseIsRefusedAndEveryBadChangeIsNamed() {
        assertThat(Run.of("compare", CALM).err()).contains("--change KEY=VALUE");
        Run run = Run.of("compare", CALM, "--change", "cluster.nodez=8", "--change", "budget=lots");
        assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(run.err()).contains("Did you mean nodes?", "\"lots\"");
    }

    @Test
    void thePageIsSoundAndNamesStayText() throws IOException {
        Run run = Run.of(
                "compare",
                FAILURES,
                "--runs",
                200,
                "--set",
                "deadline=33d",
                "--change",
                "<script>a|b:failures.rate=8",
                "--change",
                "東京:prices.on_demand=68.8",
                "--out",
                folder);
        assertThat(run.out().lines()).allMatch(line -> line.length() <= 100);
        assertThat(folder.resolve("report.md")).content(StandardCharsets.UTF_8).contains("&lt;script&gt;a\\|b", "東京");
        assertThat(Browser.open(folder.resolve("report.html"))
                        .assertSound()
                        .screenshots("compare")
                        .evaluate("document.scripts.length"))
                .isEqualTo(0L);
    }

    private Path saved(String scenario, UnaryOperator<String> edit) throws IOException {
        return Files.writeString(
                folder.resolve("approved.json"),
                edit.apply(Run.of("simulate", scenario, "--runs", 200, "--format", "json")
                        .out()));
    }

    private static Run json(Object... args) {
        return Run.of(Stream.of(Stream.<Object>of("compare", "--runs", 200, "--format", "json"), Stream.of(args))
                .flatMap(part -> part)
                .toArray());
    }
}
