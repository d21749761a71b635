package dev.podplan.cli.internal;

import static dev.podplan.cli.internal.Pieces.ROW;
import static dev.podplan.cli.internal.Pieces.json;
import static dev.podplan.cli.internal.Pieces.plan;
import static dev.podplan.cli.internal.Pieces.screen;
import static dev.podplan.cli.internal.Pieces.segments;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The steps that buy a purchase or ask for its quotes. */
class BuyingOrderTest {
    @TempDir
    Path folder;

    @Test
    void theCheapestIsBoughtFirstAndEachStepSaysWhatIsAtRisk() {
        Run run = json(folder, "reserve", ROW);

        assertThat(run.each("purchase_steps", "offering")).containsExactly("second", "third", "first");
        assertThat(run.each("purchase_steps", "sunk_usd")).containsExactly("0", "400", "1100");
        assertThat(run.each("memo.commands", ""))
                .isEqualTo(run.each("purchase_steps", "command"))
                .map(command -> command.replaceFirst(".*--training-plan-name ", ""))
                .containsExactly(
                        "pieces-20270113 --training-plan-offering-id second",
                        "pieces-20270115-2 --training-plan-offering-id third",
                        "pieces-20270111-3 --training-plan-offering-id first");
        // With nothing, all 100 hours are on-demand at $40. The second plan does 23 of them, and the third 47 more.
        assertThat(run.number("purchase_steps.0.if_gone.mean_cost_usd")).isCloseTo(4000, within(1.0));
        assertThat(run.number("purchase_steps.1.if_gone.mean_cost_usd")).isCloseTo(400 + 77 * 40, within(1.0));
        assertThat(run.number("purchase_steps.2.if_gone.mean_cost_usd")).isCloseTo(1100 + 30 * 40, within(1.0));
    }

    /** The whole purchase is done after 126 hours. The second reservation alone would take 148, and with the third 173. */
    @Test
    void onDemandNodesTakeThePlaceOfAMissingPieceWhereTheRunWouldBeLate() {
        Run run = json(folder, "plan", ROW, "deadline=150h");

        // The 47 hours of the first reservation are now on demand, at $40.
        assertThat(run.each("purchase_steps", "if_gone.on_time")).containsExactly("1", "1", "1");
        assertThat(run.number("purchase_steps.2.if_gone.mean_cost_usd")).isBetween(1100.0 + 47 * 40, 1100.0 + 48 * 40);
    }

    @Test
    void theFeesAtRiskAreThoseThatArePaid() {
        Run run = json(folder, "plan", ROW, "discounts.reservation=50%", "tax=10%");

        assertThat(run.each("purchase_steps", "fee_usd")).containsExactly("220", "385", "495");
        assertThat(run.each("purchase_steps", "sunk_usd")).containsExactly("0", "220", "605");
    }

    @Test
    void anExtensionFollowsItsBlockThoughItIsCheaper() {
        String blocks = segments(
                        plan(4, 0, 4, "upfront: 900, offering: cb-1"),
                        plan(4, 4, 5, "upfront: 200, offering: cbe-2, extension: true"))
                .replace("training-plan", "capacity-block");

        Run run = json(folder, "reserve", blocks, "cluster.platform=ec2");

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
                folder,
                "reserve",
                segments(plan(4, 0, 2, "upfront: 400, offering: both"), plan(4, 3, 6, "upfront: 600, offering: both")));

        assertThat(run.each("purchase_steps", "fee_usd")).containsExactly("1000");
        assertThat(run.text("plan.purchase.description")).isEqualTo("5-day reservation");
    }

    @Test
    void estimatesThatTheRunWaitsForMayMoveTogether() {
        Run run =
                json(folder, "plan", segments(plan(4, 1, 3, "upfront: estimate"), plan(2, 3, 8, "upfront: estimate")));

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
    void manyReservationsAlikeShareARowAndACommandOnTheScreen() {
        String[] alike =
                Collections.nCopies(10, plan(1, 0, 4, "upfront: estimate")).toArray(String[]::new);

        assertThat(screen(folder, "plan", segments(alike), "cluster.nodes=8"))
                .startsWith("Ask AWS to quote 10 reservations (each 1 node for 4 days)")
                .contains(
                        "10 in 10 reservations",
                        "The full report has the other 2 steps.",
                        "Reservations that are alike share")
                .containsOnlyOnce("aws sagemaker");
        assertThat(json(folder, "plan", segments(alike), "cluster.nodes=8").each("quote_requests", "nodes"))
                .hasSize(10);
    }

    @Test
    void anEstimateNextToAQuoteKeepsItsDatesAndIsAskedForFirst() {
        Run run = json(
                folder,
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
                folder,
                "plan",
                segments(
                        plan(4, 0, 2, "upfront: 0, owned: true"), plan(4, 2, 5, "upfront: estimate, extension: true")));

        assertThat(run.each("quote_requests", "command"))
                .containsExactly("aws sagemaker search-training-plan-offerings --region us-east-1 --duration-hours 72"
                        + " --training-plan-arn REPLACE-ME");
        assertThat(run.out()).doesNotContain("\"quote_request\"");
    }
}
