package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is said of a purchase of several pieces. The work is 400 node-hours at any size, and on-demand costs $10. */
class PiecesTest {
    private static final String SCENARIO = """
            name: pieces
            start: 2027-01-11T11:30Z
            deadline: 10d
            runs: 4
            jobs:
            - name: train
              steps: 36000
              measured: [{nodes: 2, step_time: 20s}, {nodes: 4, step_time: 10s}, {nodes: 8, step_time: 5s}]
              checkpoint: {every: 360 steps, save_time: 0s, load_time: 0s}
            cluster: {spares: 0, controller: none, setup_time: 0}
            storage: none
            failures: {rate: 0, restart: 0}
            prices: {on_demand: $10, training_plan: $5, capacity_block: $5}
            """;

    private static final String TAIL = "{kind: on-demand, nodes: 4}";

    /** 47 usable hours on 4 nodes, then 23, then 47: the work ends 30 hours into the last. */
    private static final String ROW = segments(
            plan(4, 0, 2, "upfront: 900, offering: first"),
            plan(4, 2, 3, "upfront: 400, offering: second"),
            plan(4, 4, 6, "upfront: 700, offering: third"),
            TAIL);

    @TempDir
    Path folder;

    @Test
    void theCheapestIsBoughtFirstAndEachStepSaysWhatIsAtRisk() {
        Run run = json("reserve", ROW);

        assertThat(run.each("purchase_steps", "offering")).containsExactly("second", "third", "first");
        assertThat(run.each("purchase_steps", "sunk_usd")).containsExactly("0", "400", "1100");
        assertThat(run.each("memo.commands", ""))
                .isEqualTo(run.each("purchase_steps", "command"))
                .map(command -> command.replaceFirst(".*--training-plan-name ", ""))
                .containsExactly(
                        "pieces --training-plan-offering-id second",
                        "pieces-2 --training-plan-offering-id third",
                        "pieces-3 --training-plan-offering-id first");
        // With nothing, all 100 hours are on-demand at $40. The second plan does 23 of them, and the third 47 more.
        assertThat(run.number("purchase_steps.0.if_gone.mean_cost_usd")).isCloseTo(4000, within(1.0));
        assertThat(run.number("purchase_steps.1.if_gone.mean_cost_usd")).isCloseTo(400 + 77 * 40, within(1.0));
        assertThat(run.number("purchase_steps.2.if_gone.mean_cost_usd")).isCloseTo(1100 + 30 * 40, within(1.0));
    }

    /** The whole purchase is done after 126 hours. On the second plan alone it takes 148, and with the third 173. */
    @Test
    void aMissingPieceCanMakeTheRunLate() {
        Run run = json("plan", ROW, "deadline=150h");

        assertThat(run.each("purchase_steps", "if_gone.on_time")).containsExactly("1", "1", "0");
    }

    @Test
    void theFeesAtRiskAreThoseThatArePaid() {
        Run run = json("plan", ROW, "discounts.reservation=50%", "tax=10%");

        assertThat(run.each("purchase_steps", "fee_usd")).containsExactly("220", "385", "495");
        assertThat(run.each("purchase_steps", "sunk_usd")).containsExactly("0", "220", "605");
    }

    @Test
    void anExtensionFollowsItsBlockThoughItIsCheaper() {
        String blocks = segments(
                        plan(4, 0, 4, "upfront: 900, offering: cb-1"),
                        plan(4, 4, 5, "upfront: 200, offering: cbe-2, extension: true"))
                .replace("training-plan", "capacity-block");

        Run run = json("reserve", blocks, "cluster.platform=ec2");

        assertThat(run.each("memo.commands", ""))
                .containsExactly(
                        "aws ec2 purchase-capacity-block --region us-east-1 --instance-platform Linux/UNIX"
                                + " --capacity-block-offering-id cb-1",
                        "aws ec2 purchase-capacity-block-extension --region us-east-1 --capacity-reservation-id"
                                + " cr-REPLACE-ME --capacity-block-extension-offering-id cbe-2");
        // The block has no cut-off where it is extended.
        assertThat(run.each("timeline", "until")).containsExactly("2027-01-15T11:30:00Z", "2027-01-16T11:00:00Z");
    }

    @Test
    void anOfferingOfTwoBlocksIsOneStep() {
        Run run = json(
                "reserve",
                segments(plan(4, 0, 2, "upfront: 400, offering: both"), plan(4, 3, 6, "upfront: 600, offering: both")));

        assertThat(run.each("purchase_steps", "fee_usd")).containsExactly("1000");
        assertThat(run.text("plan.purchase.description")).isEqualTo("5-day plan");
    }

    @Test
    void theTimelineHasTheWaitTheOverlapAndTheTail() {
        Run run = json(
                "simulate",
                segments(
                        plan(2, 1, 4, "upfront: 0, owned: true"),
                        plan(2, 2, 3, "upfront: 200, offering: top-up"),
                        "{kind: on-demand, nodes: 8}"));

        assertThat(run.each("timeline", "from"))
                .map(from -> from.substring(8, 16))
                .containsExactly("11T11:30", "12T11:30", "13T11:30", "14T10:30", "15T10:30");
        assertThat(run.each("timeline", "owned_nodes")).containsExactly("0", "2", "2", "2", "0");
        assertThat(run.each("timeline", "bought_nodes")).containsExactly("0", "0", "2", "0", "0");
        assertThat(run.each("timeline", "on_demand_nodes")).containsExactly("0", "0", "0", "0", "8");
        assertThat(run.each("timeline", "nodes_in_use")).containsExactly("0", "2", "4", "2", "8");
        assertThat(run.each("timeline.2.segments", "")).containsExactly("0", "1");
    }

    @Test
    void aWeeklyScheduleAddsNoPeriods() {
        Run run = json(
                "simulate",
                segments(plan(4, 0, 2, "upfront: 900"), TAIL),
                "cluster.schedule={hours: 'Mon-Fri 09:00-18:00', nodes: 2}");

        assertThat(run.each("timeline", "nodes_in_use")).containsExactly("4", "4");
    }

    @Test
    void theTerminalShowsTheGapsTheOrderAndEveryCommand() {
        String screen = screen("plan", ROW);

        assertThat(screen)
                .startsWith(
                        "Buy first (4 nodes for 2 days), second (4 nodes for 1 day) and third (4 nodes for 2 days).")
                .contains("2027-01-14 10:30 2027-01-15 11:30 gap 100%")
                .contains("2027-01-15 11:30 2027-01-17 10:30 4 (third) 4 100%")
                .contains("2: third 4 2027-01-15 $700 $400 $3,480 100%")
                .containsSubsequence("offering-id second", "offering-id third", "offering-id first");
    }

    @Test
    void oneReservationNeedsNeitherTable() {
        assertThat(screen("reserve", segments(plan(4, 0, 3, "upfront: 900, offering: only"), TAIL)))
                .startsWith(
                        "Buy only, 3 days, for 4 × ml.p5.48xlarge in us-east-1, and finish on-demand if it runs out")
                .doesNotContain("In use", "Order of buying");
    }

    @Test
    void aLongTimelineIsCutOnTheScreenAndSaysSo() {
        String[] days = Stream.iterate(0, day -> day + 1)
                .limit(14)
                .map(day -> plan(2, day, day + 1, "upfront: 100, offering: day" + day))
                .toArray(String[]::new);

        assertThat(screen("simulate", segments(days)))
                .contains("2 (day9)", "The full report also has 13 periods of an hour or less and 4 later periods.")
                .doesNotContain("2 (day10)");
    }

    @Test
    void estimatesThatTheRunWaitsForMayMoveTogether() {
        Run run = json("plan", segments(plan(4, 1, 3, "upfront: estimate"), plan(2, 3, 8, "upfront: estimate")));

        // The first does 188 node-hours and the second the other 212 in 106 hours, so 62 of the 240 are to spare.
        assertThat(run.text("plan.purchase.latest_start")).isEqualTo("2027-01-14T11:30:00Z");
        assertThat(run.each("quote_requests", "nodes")).containsExactly("4", "2");
        assertThat(run.each("quote_requests", "hours")).containsExactly("48", "120");
        assertThat(run.each("quote_requests", "start_after"))
                .containsExactly("2027-01-11T11:30:00Z", "2027-01-13T11:30:00Z");
        assertThat(run.each("quote_requests", "end_before"))
                .containsExactly("2027-01-16T11:30:00Z", "2027-01-21T11:30:00Z");
        assertThat(run.text("quote_request.command")).isEqualTo(run.text("quote_requests.0.command"));
        assertThat(run.text("conditions.0.message")).contains("the 2 reservations", "the first starting by 2027-01-14");
    }

    @Test
    void anEstimateNextToAQuoteKeepsItsDatesAndIsAskedForFirst() {
        Run run = json(
                "reserve",
                segments(plan(4, 0, 2, "upfront: 100, offering: cheap"), plan(4, 2, 5, "upfront: estimate")));

        assertThat(run.each("memo.commands", ""))
                .satisfiesExactly(
                        ask -> assertThat(ask)
                                .endsWith(
                                        "--start-time-after 2027-01-13T11:30:00Z --end-time-before 2027-01-16T11:30:00Z"),
                        buy -> assertThat(buy).endsWith("--training-plan-offering-id cheap"));
        assertThat(run.text("conditions.0.message")).contains("the estimated reservation", "on the planned dates");
    }

    @Test
    void anEstimatedExtensionIsAskedForByItsPlan() {
        Run run = json(
                "plan",
                segments(
                        plan(4, 0, 2, "upfront: 0, owned: true"), plan(4, 2, 5, "upfront: estimate, extension: true")));

        assertThat(run.each("quote_requests", "command"))
                .containsExactly("aws sagemaker search-training-plan-offerings --region us-east-1 --duration-hours 72"
                        + " --training-plan-arn REPLACE-ME");
        assertThat(run.out()).doesNotContain("\"quote_request\"");
    }

    /** Each piece is its kind, its nodes and its first and last day: p is to buy, o is owned and d is on-demand. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p4 0 5                 | 5-day plan
            p2 0 5, p2 0 5         | 2 plans side by side (each 2 nodes for 5 days)
            p4 0 3, p4 3 6         | 2 plans in a row (each 4 nodes for 3 days)
            p2 0 6, p2 2 6         | 2 plans overlapping (2 nodes for 6 days, 2 nodes for 4 days)
            p2 0 1, p4 1 2, p2 2 4, p4 4 8 | 4 plans in a row (2 to 4 nodes, 26 node-days)
            o4 2 6, p4 0 2         | owned plan + 2-day plan of 4 nodes before it
            o2 0 7, p2 0 2         | owned plan + 2-day plan of 2 nodes beside it
            o4 0 2, o4 3 6         | 2 owned plans
            p2 1 6, d2 0 6         | 5-day plan + on-demand before and beside it
            p4 0 2, p4 3 5, d4 2 3 | 2 plans in a row (each 4 nodes for 2 days) + on-demand between them
            """)
    void differentPurchasesHaveDifferentNames(String pieces, String description) {
        String[] written = Stream.of(pieces.split(", "))
                .map(piece -> {
                    int[] numbers = Stream.of(piece.substring(1).split(" "))
                            .mapToInt(Integer::parseInt)
                            .toArray();
                    String segment =
                            plan(numbers[0], numbers[1], numbers[2], "upfront: 0, owned: " + piece.startsWith("o"));
                    return piece.startsWith("d") ? segment.replace("training-plan", "on-demand") : segment;
                })
                .toArray(String[]::new);

        assertThat(json("simulate", segments(written)).text("plan.purchase.description"))
                .isEqualTo(description);
    }

    @Test
    void plansThatOverlapOnlyLaterAreStillSideBySide() {
        Run run = json(
                "simulate",
                segments(plan(4, 0, 1, "upfront: 1"), plan(2, 1, 6, "upfront: 1"), plan(2, 2, 6, "upfront: 1")));

        assertThat(run.each("warnings", "code")).contains("plans-side-by-side");
    }

    /** The top-up is used to its end, and only the owned plan has hours left over. */
    @Test
    void hoursLeftOfAnOwnedPlanAreNoPartOfTheFee() {
        Run run = json("simulate", segments(plan(2, 0, 9, "upfront: 0, owned: true"), plan(2, 0, 2, "upfront: 500")));

        assertThat(run.number("sign_off.uses.unused_reservation")).isZero();
    }

    @Test
    void theFilesHaveEachPieceAndKeepItsIdAsText() throws IOException {
        Path out = folder.resolve("out");
        String pieces = segments(
                "{kind: on-demand, nodes: 2, start: 2027-01-11T11:30Z, end: 2027-01-12T11:30Z}",
                plan(2, 1, 7, "upfront: 900, offering: '<b>$(x)|'"),
                plan(2, 2, 5, "upfront: 400, offering: other"));

        Run run = Run.of("plan", Scenarios.write(folder, "scenario.yaml", SCENARIO), "--set", pieces, "--out", out);

        assertThat(run.out()).as(run.err()).contains("--training-plan-offering-id '<b>$(x)|'");
        assertThat(out.resolve("report.html"))
                .content()
                .contains("The nodes that are held, and those in use", "Order of buying", "&lt;b&gt;")
                .doesNotContain("<b>$");
        assertThat(out.resolve("report.md")).content().contains("## The pieces in time", "| 2: &lt;b&gt;$(x)\\| |");
        JsonNode groups = new ObjectMapper()
                .readTree(Files.readString(out.resolve("deploy/create-cluster.json")))
                .get("InstanceGroups");
        assertThat(groups)
                .map(group -> group.get("InstanceGroupName").asText() + " " + group.get("InstanceCount") + " "
                        + group.path("TrainingPlanArn").asText().replaceFirst(".*/", ""))
                .containsExactly(
                        "controller-group 1 ",
                        "worker-group 2 REPLACE-ME-b-x",
                        "worker-group-2 2 REPLACE-ME-other",
                        "on-demand-group 2 ");
        assertThat(out.resolve("deploy/provisioning_parameters.json"))
                .content()
                .contains("worker-group-2", "on-demand-group");
        assertThat(out.resolve("deploy/train.sbatch"))
                .content()
                .contains("this is for 4 nodes, and at times the plan works on 2.");
    }

    private Run json(String command, String... settings) {
        return Scenarios.json(folder, command, SCENARIO, settings);
    }

    /** With one space between words, so that neither wrapping nor the width of a column matters. */
    private String screen(String command, String setting) {
        return Run.of(command, Scenarios.write(folder, "scenario.yaml", SCENARIO), "--set", setting)
                .out()
                .replaceAll("\\s+", " ");
    }

    private static String segments(String... segments) {
        return Stream.of(segments).collect(Collectors.joining(", ", "purchase.segments=[", "]"));
    }

    /** The days count from the scenario's start. */
    private static String plan(int nodes, int from, int until, String keys) {
        return "{kind: training-plan, nodes: " + nodes + ", start: 2027-01-" + (11 + from) + "T11:30Z, end: 2027-01-"
                + (11 + until) + "T11:30Z, " + keys + "}";
    }
}
