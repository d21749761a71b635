package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Version;
import dev.podplan.reports.internal.format.TextWidth;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The first page, for whoever approves the money. It has no engineering on it, and each of its parts is capped, so that it
 * fits one printed sheet in type of 9 points.
 */
final class SignOff {
    /** So many risks, alternatives and months are shown, and one fewer of each on a crowded sheet. */
    private static final int ROWS = 3;

    /** The width, in Latin characters, of the text that cannot be left out, from which a sheet is crowded. */
    private static final int CROWDED = 750;

    /** An approver's words for what an engineer knows by AWS's names. */
    private static final Map<String, String> PLAINLY = Map.of(
            "EBS", "disks",
            "S3", "backups",
            "deep health checks", "hardware checks",
            "idle time after the last job", "idle time");

    private final PlanResult result;
    private final SignOffRequest request;

    SignOff(PlanResult result) {
        this.result = result;
        this.request = new SignOffRequest(result);
    }

    List<Block> blocks() {
        Sections sheet = new Sections(request.lead(), request.purpose());
        if (!result.givenUp()) {
            figures(sheet, result.analyses().page().orElseThrow());
        }
        if (result.chosen().meetsLimits()) {
            sheet.add(List.of(request.signatures()));
        }
        sheet.add(List.of(new Block.Footnote(footer())));
        return sheet.blocks();
    }

    private void figures(Sections sheet, PageDetails details) {
        SignOffRisks risks = new SignOffRisks(result);
        List<String> purchase = new SignOffPurchase(result).items();
        List<String> chances = risks.chances();
        int rows = width(purchase, chances) > CROWDED ? ROWS - 1 : ROWS;
        sheet.add(List.of(request.highlights()));
        sheet.add(result.chosen().meetsLimits() ? "What to buy" : "The closest purchase", new Block.Bullets(purchase));
        sheet.add("The chances", new Block.Bullets(chances));
        sheet.add("The amount", new SignOffMoney(result).table());
        sheet.add("When it is paid", new PaymentTables(result).totals(rows));
        sheet.add(
                "The largest risks",
                risks.largest(details.risks().stream().limit(rows).toList()));
        sheet.add("Alternatives", new SignOffAlternatives(result).blocks(details, rows));
    }

    private int width(List<String> purchase, List<String> chances) {
        return Stream.of(
                        Stream.of(result.name()),
                        request.purpose().facts().stream().map(Block.Fact::value),
                        purchase.stream(),
                        chances.stream())
                .flatMap(texts -> texts)
                .mapToInt(TextWidth::of)
                .sum();
    }

    private String footer() {
        List<String> left = result.notIncluded().stream()
                .map(item -> PLAINLY.getOrDefault(item, item))
                .toList();
        return (left.isEmpty() ? "" : "Not included: " + String.join(", ", left) + ". ")
                + new Payer(result)
                        .rate()
                        .map(rate -> "Dollars are converted at " + rate + ". ")
                        .orElse("")
                + "Chances come from " + Format.count(result.runs(), "simulated run") + ", with "
                + result.approval()
                        .pricesAsOf()
                        .map(date -> "prices of " + date + " or later")
                        .orElse("prices as stated")
                + " (podplan " + Version.NUMBER + ")."
                + (result.warnings().isEmpty()
                        ? ""
                        : " The next page has " + Format.count(result.warnings().size(), "warning")
                                + " for the engineer.");
    }
}
