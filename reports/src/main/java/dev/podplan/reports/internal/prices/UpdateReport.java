package dev.podplan.reports.internal.prices;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Versioned;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code prices update} saved, against the rates that were in use. */
public record UpdateReport(String region, String file, List<Change> changes, List<Warning> warnings) implements Report {
    public record Change(PriceLine after, Optional<Price> before) {
        Optional<Double> beforeUsd() {
            return before.map(price -> price.rate().usd());
        }

        boolean moved() {
            return beforeUsd()
                    .filter(usd -> Format.rate(usd).equals(Format.rate(after.usd())))
                    .isEmpty();
        }
    }

    @Override
    public String title() {
        return "Price update for " + region;
    }

    @Override
    public List<Block> summary() {
        if (changes.isEmpty()) {
            return List.of(new Block.Lead(
                    "AWS lists none of the prices asked for in " + region + ". Nothing was changed.", false));
        }
        List<List<String>> moved =
                changes.stream().filter(Change::moved).map(UpdateReport::row).toList();
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Lead(
                "Updated " + Format.count(changes.size(), "rate") + " in " + region + ": " + moved.size()
                        + " new or changed.",
                true));
        if (!moved.isEmpty()) {
            blocks.add(new Block.Table(List.of("Product", "Item", ">Before", ">Now", ">Change", "As of"), moved));
        }
        blocks.add(new Block.Footnote("Saved in " + file + ". Earlier results keep the prices they were made with."));
        return blocks;
    }

    @Override
    public Versioned json() {
        record Updated(@JsonUnwrapped PriceLine.Fields after, Optional<Double> beforeUsd) {}
        record Update(String region, String file, List<Updated> prices, List<Warning> warnings) {}
        List<Updated> prices = changes.stream()
                .map(change -> new Updated(change.after().json(), change.beforeUsd()))
                .toList();
        return Versioned.of(new Update(region, file, prices, warnings));
    }

    @Override
    public List<Sheet> sheets() {
        return List.of(new Sheet(
                "prices",
                Stream.concat(PriceLine.COLUMNS.stream(), Stream.of("before_usd"))
                        .toList(),
                changes.stream()
                        .map(change -> Stream.concat(change.after().cells().stream(), Stream.of(change.beforeUsd()))
                                .toList())
                        .toList()));
    }

    private static List<String> row(Change change) {
        PriceLine after = change.after();
        boolean wasEstimate = change.before()
                .filter(price -> price.origin() == Origin.ESTIMATED)
                .isPresent();
        return List.of(
                after.product(),
                after.item(),
                change.beforeUsd()
                        .map(usd -> (wasEstimate ? "est. " : "") + Format.rate(usd))
                        .orElse("none"),
                Format.rate(after.usd()),
                change.beforeUsd()
                        .map(usd -> (after.usd() > usd ? "+" : "-") + Format.percent(Math.abs(after.usd() / usd - 1)))
                        .orElse(""),
                after.date());
    }
}
