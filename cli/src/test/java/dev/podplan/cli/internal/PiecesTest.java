package dev.podplan.cli.internal;

import static dev.podplan.cli.internal.Pieces.ROW;
import static dev.podplan.cli.internal.Pieces.SCENARIO;
import static dev.podplan.cli.internal.Pieces.TAIL;
import static dev.podplan.cli.internal.Pieces.json;
import static dev.podplan.cli.internal.Pieces.plan;
import static dev.podplan.cli.internal.Pieces.screen;
import static dev.podplan.cli.internal.Pieces.segments;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is said of a purchase of several pieces. */
class PiecesTest {
    @TempDir
    Path folder;

    @Test
    void theTimelineHasTheWaitTheOverlapAndTheTail() {
        Run run = json(
                folder,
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
                folder,
                "simulate",
                segments(plan(4, 0, 2, "upfront: 900"), TAIL),
                "cluster.schedule={hours: 'Mon-Fri 09:00-18:00', nodes: 2}");

        assertThat(run.each("timeline", "nodes_in_use")).containsExactly("4", "4");
    }

    @Test
    void theTerminalShowsTheGapsTheOrderAndEveryCommand() {
        String screen = screen(folder, "plan", ROW);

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
        assertThat(screen(folder, "reserve", segments(plan(4, 0, 3, "upfront: 900, offering: only"), TAIL)))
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

        assertThat(screen(folder, "simulate", segments(days)))
                .contains("2 (day9)", "The full report also has 13 periods of an hour or less and 4 later periods.")
                .doesNotContain("2 (day10)");
    }

    /** Each piece is its kind, its nodes and its first and last day: p is to buy, o is owned and d is on-demand. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p4 0 5                 | 5-day reservation
            p2 0 5, p2 0 5         | 2 reservations side by side (each 2 nodes for 5 days)
            p4 0 3, p4 3 6         | 2 reservations in a row (each 4 nodes for 3 days)
            p2 0 6, p2 2 6         | 2 reservations overlapping (2 nodes for 6 days, 2 nodes for 4 days)
            p2 0 1, p4 1 2, p2 2 4, p4 4 8 | 4 reservations in a row (26 node-days in 8 days)
            o4 2 6, p4 0 2         | owned reservation + 2-day reservation of 4 nodes before it
            o2 0 7, p2 0 2         | owned reservation + 2-day reservation of 2 nodes beside it
            o4 0 2, o4 3 6         | 2 owned reservations
            p2 1 6, d2 0 6         | 5-day reservation + on-demand before and beside it
            p4 0 2, p4 3 5, d4 2 3 | 2 reservations in a row (each 4 nodes for 2 days) + on-demand between them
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

        assertThat(json(folder, "simulate", segments(written)).text("plan.purchase.description"))
                .isEqualTo(description);
    }

    @Test
    void plansThatOverlapOnlyLaterAreStillSideBySide() {
        Run run = json(
                folder,
                "simulate",
                segments(plan(4, 0, 1, "upfront: 1"), plan(2, 1, 6, "upfront: 1"), plan(2, 2, 6, "upfront: 1")));

        assertThat(run.each("warnings", "code")).contains("plans-side-by-side");
    }

    /** The top-up is used to its end, and only the owned reservation has hours left over. */
    @Test
    void hoursLeftOfAnOwnedPlanAreNoPartOfTheFee() {
        Run run = json(
                folder, "simulate", segments(plan(2, 0, 9, "upfront: 0, owned: true"), plan(2, 0, 2, "upfront: 500")));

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
        assertThat(out.resolve("deploy/train.sbatch")).content().contains("#SBATCH --nodes=2-4");
    }
}
