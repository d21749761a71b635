package dev.podplan.reports.internal.prices;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.JsonObject;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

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

    JsonObject json() {
        JsonObject json = new JsonObject();
        List<Object> cells = cells();
        IntStream.range(0, cells.size()).forEach(column -> json.put(COLUMNS.get(column), cells.get(column)));
        return json.put("as_of", price.asOf());
    }
}
