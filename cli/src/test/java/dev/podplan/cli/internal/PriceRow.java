package dev.podplan.cli.internal;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A made-up row of AWS's Price List, in each form that AWS gives it. */
record PriceRow(String sku, String usd, String unit, Map<String, String> attributes) {
    private static final String PUBLISHED = "2026-12-18T17:05:01Z";
    /** JSON attributes and their CSV headers. */
    private static final Map<String, String> COLUMNS = new TreeMap<>(Map.of(
            "usagetype", "usageType",
            "regionCode", "Region Code",
            "operatingSystem", "Operating System",
            "preInstalledSw", "Pre Installed S/W",
            "marketoption", "MarketOption",
            "fileSystemType", "File system type"));

    /** In Tokyo, by the hour; further attributes come as names and values in turn. */
    static PriceRow of(String usage, String usd, String... more) {
        Map<String, String> attributes =
                new TreeMap<>(Map.of("usagetype", "APN1-" + usage, "regionCode", "ap-northeast-1"));
        for (int i = 0; i < more.length; i += 2) {
            attributes.put(more[i], more[i + 1]);
        }
        String sku = "SKU" + Integer.toHexString((attributes + usd).hashCode());
        return new PriceRow(sku, usd, usage.startsWith("Storage") ? "GB-Mo" : "Hrs", attributes);
    }

    PriceRow per(String otherUnit) {
        return new PriceRow(sku, usd, otherUnit, attributes);
    }

    String product() {
        return attributes.entrySet().stream()
                .map(attribute -> "\"" + attribute.getKey() + "\": \"" + attribute.getValue() + "\"")
                .collect(Collectors.joining(", ", "{\"sku\": \"" + sku + "\", \"attributes\": {", "}}"));
    }

    String term() {
        return """
                {"%1$s.T": {"priceDimensions": {"%1$s.T.R": {"unit": "%2$s", "appliesTo": [], \
                "pricePerUnit": {"USD": "%3$s"}}}, "effectiveDate": "2026-12-01T00:00:00Z", "termAttributes": {}}}""".formatted(sku, unit, usd);
    }

    /** One page of GetProducts, in which each row is a JSON text inside a string. */
    static String reply(List<PriceRow> rows, String nextToken) {
        return rows.stream()
                .map(row -> "{\"product\": " + row.product() + ", \"terms\": {\"OnDemand\": " + row.term()
                        + "}, \"publicationDate\": \"" + PUBLISHED + "\"}")
                .map(row -> '"' + row.replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(",\n", "{\"NextToken\": \"" + nextToken + "\", \"PriceList\": [", "]}"));
    }

    /** With a reserved term at another price beside each on-demand one. */
    static String bulkJson(List<PriceRow> rows, boolean termsFirst) {
        String products = "\"products\": " + bySku(rows, PriceRow::product);
        String terms =
                "\"terms\": {\"Reserved\": " + bySku(rows, row -> row.term().replace(row.usd, "9")) + ", \"OnDemand\": "
                        + bySku(rows, PriceRow::term) + "}";
        return "{\"offerCode\": \"AmazonSageMaker\", \"version\": \"20261218170501\", \"publicationDate\": \""
                + PUBLISHED + "\",\n" + (termsFirst ? terms + ",\n" + products : products + ",\n" + terms) + "}";
    }

    static String bulkCsv(List<PriceRow> rows) {
        StringBuilder text = new StringBuilder("""
                "FormatVersion","v1.0"
                "Disclaimer","Made up, for tests."
                "Publication Date","2026-12-18T17:05:01Z"
                "Version","20261218170501"
                "OfferCode","AmazonSageMaker"
                """);
        text.append("SKU,TermType,Unit,PricePerUnit,Currency,").append(String.join(",", COLUMNS.values()));
        for (PriceRow row : rows) {
            String attributes = COLUMNS.keySet().stream()
                    .map(name -> '"' + row.attributes.getOrDefault(name, "") + '"')
                    .collect(Collectors.joining(","));
            text.append("\n" + row.sku + ",Reserved," + row.unit + ",9,USD," + attributes);
            text.append("\n" + row.sku + ",OnDemand," + row.unit + "," + row.usd + ",USD," + attributes);
        }
        return text + "\n";
    }

    private static String bySku(List<PriceRow> rows, Function<PriceRow, String> value) {
        return rows.stream()
                .map(row -> "\"" + row.sku + "\": " + value.apply(row))
                .collect(Collectors.joining(",\n", "{", "}"));
    }
}
