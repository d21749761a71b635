package dev.podplan.scenarios.internal.pricelist;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.CsvDialect;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Location;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Streams a bulk offer file in CSV: some rows of metadata, a header, and one row for each price. */
final class CsvOffers {
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^a-z]");

    private final Map<String, String> metadata = new HashMap<>();
    private final Map<String, Integer> columns = new HashMap<>();
    private final Map<String, Integer> columnsByJsonName = new HashMap<>();
    private int width;

    private CsvOffers() {}

    /** Returns whether the text is a price list at all. */
    static boolean read(Reader text, CsvDialect dialect, String source, Listings listings) throws IOException {
        CsvOffers file = new CsvOffers();
        try (CSVParser parser = dialect.parse(text)) {
            for (CSVRecord row : parser) {
                if (file.width == 0) {
                    if (row.getRecordNumber() > CsvDialect.MAX_TITLE_LINES) {
                        return false;
                    }
                    file.above(row);
                } else if (file.isCutShort(row) && !parser.iterator().hasNext()) {
                    throw new BadInputException(
                            new Location(source, (int) parser.getCurrentLineNumber()),
                            "",
                            "ends in the middle of a row. Download it again.");
                } else {
                    file.price(name -> file.cell(row, name), listings);
                }
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
        return file.width > 0;
    }

    static boolean isHeader(List<String> cells) {
        return cells.stream()
                .map(CsvOffers::normal)
                .toList()
                .containsAll(List.of("sku", "termtype", "priceperunit", "usagetype"));
    }

    private void above(CSVRecord row) {
        List<String> names = row.stream().map(CsvOffers::normal).toList();
        if (isHeader(names)) {
            width = names.size();
            IntStream.range(0, width).forEach(column -> columns.putIfAbsent(names.get(column), column));
        } else if (row.size() > 1) {
            metadata.put(names.get(0), row.get(1));
        }
    }

    private boolean isCutShort(CSVRecord row) {
        return row.size() < width && !CsvDialect.isFence(row) && row.stream().anyMatch(cell -> !cell.isBlank());
    }

    private void price(Attributes row, Listings listings) {
        if (row.get("termType").equalsIgnoreCase("OnDemand") && Wanted.isCandidate(row.get("usagetype"))) {
            listings.subject(row)
                    .ifPresent(subject -> listings.add(new Listing(
                            subject,
                            row.get("sku"),
                            row.get("unit"),
                            row.agrees(Map.of("currency", "USD")) ? withPoint(row.get("pricePerUnit")) : "",
                            Listing.day(metadata.getOrDefault("publicationdate", ""), row.get("effectiveDate")),
                            Listing.source(
                                    metadata.getOrDefault("offercode", ""), metadata.getOrDefault("version", "")))));
        }
    }

    /** AWS marks no thousands, so a comma is the decimal mark of a spreadsheet that saved the file again. */
    private static String withPoint(String price) {
        return price.matches("\\d{1,9},\\d{1,12}")
                ? Decimals.written(price, Decimals.LoneComma.DECIMAL)
                        .map(BigDecimal::toPlainString)
                        .orElse(price)
                : price;
    }

    private String cell(CSVRecord row, String jsonName) {
        int column = columnsByJsonName.computeIfAbsent(jsonName, name -> columns.getOrDefault(normal(name), -1));
        return column >= 0 && column < row.size() ? row.get(column).strip() : "";
    }

    /** The header {@code Pre Installed S/W} is the attribute {@code preInstalledSw}. */
    private static String normal(String name) {
        return NOT_IN_A_NAME.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
