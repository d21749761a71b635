package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Reason;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What else could be bought, and why it is not asked for, in an approver's words. */
final class SignOffAlternatives {

    private final PlanResult result;
    private final Wording words;
    private final Payer payer;

    SignOffAlternatives(PlanResult result) {
        this.result = result;
        this.words = new Wording(result);
        this.payer = new Payer(result);
    }

    List<Block> blocks(PageDetails details, int most) {
        if (details.runnersUp().isEmpty()) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Table(
                List.of("Instead", ">Expected", "Done", "Why not"),
                telling(details.runnersUp(), most).stream()
                        .map(other -> List.of(
                                name(other.figures()),
                                payer.about(other.figures().meanCost()),
                                words.day(other.figures().finish().p50()),
                                why(other)))
                        .toList()));
        details.safer()
                .filter(safer -> most > 2)
                .ifPresent(safer -> blocks.add(new Block.Paragraph("Worth a look: " + name(safer)
                        + " would assure the nodes within the same amount, with "
                        + payer.about(safer.purchase().fee().taxed().usd()) + " paid in advance.")));
        return blocks;
    }

    /** The first two are on-demand and a day less. After them, one that lost for a new reason tells more. */
    private List<Alternative> telling(List<Alternative> all, int most) {
        List<Alternative> first = all.stream().limit(2).toList();
        Stream<Alternative> rest = all.stream()
                .skip(2)
                .sorted(Comparator.comparing(
                        other -> first.stream().map(this::why).anyMatch(why(other)::equals)));
        return Stream.concat(first.stream(), rest).limit(most).toList();
    }

    /** The start tells two reservations of one length apart. */
    private String name(Figures other) {
        Purchase purchase = other.purchase().parts();
        String nodes = Format.count(other.plan().nodes(), "node")
                + other.plan()
                        .site()
                        .filter(site -> !other.plan()
                                .site()
                                .equals(result.chosen().plan().site()))
                        .map(site -> " (" + Wording.shortened(site) + ")")
                        .orElse("");
        if (purchase.reservations().isEmpty()) {
            return nodes + (purchase.uses(PurchaseKind.SPOT) ? " as spot nodes" : " by the hour");
        }
        return nodes
                + (purchase.toBuy().isEmpty()
                        ? " as already reserved"
                        : " reserved " + Format.count(Math.round(purchase.days()), "day") + " from "
                                + words.day(purchase.toBuy().get(0).start()))
                + (purchase.onDemandSpans().isEmpty() && purchase.tailNodes() == 0 ? "" : ", and hourly");
    }

    private String why(Alternative other) {
        double more = other.figures().meanCost() - result.chosen().meanCost();
        return other.figures().meetsLimits() && more >= 1
                ? "costs " + payer.about(more) + " more"
                : plainly(other.reason().all().get(0));
    }

    private static String plainly(Reason reason) {
        if (reason instanceof PlanReason.Missed missed && missed.limit() != Limit.QUOTA) {
            return "a chance of " + Format.percent(missed.chance()) + " to "
                    + switch (missed.limit()) {
                        case DEADLINE -> "be on time";
                        case BUDGET -> "keep to the budget";
                        default -> "finish";
                    };
        }
        if (reason instanceof PlanReason.NeedsOnDemand
                || (reason instanceof PlanReason.Barred barred && barred.bar() == PlanReason.Bar.UNRESERVED)) {
            return "needs nodes that are not reserved";
        }
        return reason instanceof PlanReason.MorePieces ? "saves little, for more orders" : reason.brief();
    }
}
