package dev.podplan.reports.internal.prices;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.document.Versioned;
import java.util.List;

/** Every rate in use in one region, with its date and origin. */
public record PricesReport(String region, List<PriceLine> lines, List<Warning> warnings) implements Report {
    @Override
    public String title() {
        return "Prices in " + region;
    }

    @Override
    public List<Block> summary() {
        return List.of(
                lead(),
                table(false),
                new Block.Footnote("A default is a recorded list price; an estimate is derived from others."
                        + " --format markdown shows each source and derivation. To refresh: podplan prices update"
                        + " --region " + region));
    }

    @Override
    public List<Block> page() {
        return List.of(lead(), table(true));
    }

    @Override
    public Versioned json() {
        record Listing(String region, List<PriceLine.Fields> prices, List<Warning> warnings) {}
        return Versioned.of(
                new Listing(region, lines.stream().map(PriceLine::json).toList(), warnings));
    }

    @Override
    public List<Sheet> sheets() {
        return List.of(new Sheet(
                "prices",
                PriceLine.COLUMNS,
                lines.stream().map(PriceLine::cells).toList()));
    }

    private Block lead() {
        long estimated = lines.stream()
                .filter(line -> line.price().origin() == Origin.ESTIMATED)
                .count();
        return new Block.Lead(
                Format.count(lines.size(), "rate") + " in " + region + ", " + estimated + " of them estimated.", true);
    }

    private Block table(boolean withSource) {
        List<String> headers = List.of("Product", "Item", ">Rate", "Per", "As of", "Origin", "Source");
        int width = headers.size() - (withSource ? 0 : 1);
        return new Block.Table(
                headers.subList(0, width),
                lines.stream()
                        .map(line -> List.of(
                                        line.product(),
                                        line.item(),
                                        Format.rate(line.usd()),
                                        line.unit(),
                                        line.date(),
                                        Format.word(line.price().origin()),
                                        line.price().source())
                                .subList(0, width))
                        .toList());
    }
}
