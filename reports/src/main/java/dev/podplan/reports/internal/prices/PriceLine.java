package dev.podplan.reports.internal.prices;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.units.Format;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One rate in a report.
 *
 * @param product its word, such as {@code training-plan}
 */
public record PriceLine(String product, String item, String region, String unit, Price price) {
    static final List<String> COLUMNS =
            List.of("product", "item", "region", "usd", "unit", "as_of", "origin", "source");

    double usd() {
        return price.rate().usd();
    }

    String date() {
        return price.asOf() == null ? "undated" : price.asOf().toString();
    }

    /** In the order of {@link #COLUMNS}. */
    List<Object> cells() {
        return List.of(
                product,
                item,
                region,
                usd(),
                unit,
                Objects.toString(price.asOf(), ""),
                Format.word(price.origin()),
                price.source());
    }

    /** A rate as JSON gives it. */
    record Fields(
            String product,
            String item,
            String region,
            double usd,
            String unit,
            Optional<LocalDate> asOf,
            Origin origin,
            String source) {}

    Fields json() {
        return new Fields(
                product, item, region, usd(), unit, Optional.ofNullable(price.asOf()), price.origin(), price.source());
    }
}
