package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.units.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads tables as spreadsheets save them: any common delimiter, titles above the header, and empty rows. */
public final class CsvFiles {
    private static final int MAX_TITLE_ROWS = 20;
    private static final int MAX_ROWS = 100_000;
    private static final int MAX_CELLS = 1_000_000;

    private CsvFiles() {}

    /**
     * One section for each row, keyed by column name in lower case with {@code _} for spaces. Empty cells are absent.
     *
     * @param column a column that the table must have, by which its header is found
     */
    public static List<Section> rows(String text, String source, String column, Problems problems) {
        Pattern header = header(column);
        List<String> head = text.lines().limit(MAX_TITLE_ROWS).toList();
        for (int skipped = 0; skipped < head.size(); skipped++) {
            Matcher found = header.matcher(head.get(skipped));
            if (found.find()) {
                String delimiter =
                        Objects.requireNonNullElse(found.group(2), Objects.requireNonNullElse(found.group(1), ";"));
                return rows(
                        text.lines().skip(skipped).collect(Collectors.joining("\n")),
                        new Location(source, skipped),
                        delimiter,
                        problems);
            }
        }
        throw new BadInputException(new Location(source, 0), "", "has no header row with the column " + column + ".");
    }

    /** Whether {@link #rows} would find a header with this column. */
    public static boolean hasColumn(String text, String column) {
        return text.lines().limit(MAX_TITLE_ROWS).anyMatch(header(column).asPredicate());
    }

    private static Pattern header(String column) {
        return Pattern.compile("(?i)(?:^|([,;\t|]))[ \"]*"
                + Pattern.quote(column).replace("_", "\\E[ _-]\\Q") + "[ \"]*(?:([,;\t|])|$)");
    }

    private static List<Section> rows(String table, Location above, String delimiter, Problems problems) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .get();
        List<Section> rows = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(table, format)) {
            List<String> names = List.of();
            long cellCount = 0;
            for (CSVRecord row : parser) {
                Location place = new Location(above.source(), above.line() + (int) parser.getCurrentLineNumber());
                cellCount += row.size();
                if (row.getRecordNumber() > MAX_ROWS + 1 || cellCount > MAX_CELLS) {
                    throw new BadInputException(
                            place,
                            "",
                            "holds more than the limit of " + Format.count(MAX_ROWS, "row") + " or "
                                    + Format.count(MAX_CELLS, "cell") + ".");
                }
                List<String> asNames = row.stream()
                        .map(cell -> Words.normal(cell).replace('-', '_'))
                        .toList();
                // Files joined end to end repeat the header.
                if (names.isEmpty() || names.equals(asNames)) {
                    names = asNames;
                    continue;
                }
                Map<String, Node> cells =
                        cells(row, names, place, new Location(above.source(), above.line() + 1), problems);
                if (!cells.isEmpty()) {
                    rows.add(Section.root(new Node.Mapping(cells, place), problems));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(new Location(above.source(), 0), "", "not valid CSV: " + e.getMessage());
        }
        return rows;
    }

    private static Map<String, Node> cells(
            CSVRecord row, List<String> names, Location place, Location header, Problems problems) {
        Map<String, Node> cells = new LinkedHashMap<>();
        for (int i = 0; i < row.size(); i++) {
            String text = row.get(i).strip();
            if (text.isEmpty()) {
                continue;
            }
            if (i >= names.size()) {
                problems.add(place, "", "has more cells than the header. Quote cells that hold the delimiter.");
            } else if (!names.get(i).isEmpty() && cells.put(names.get(i), new Node.Scalar(text, place)) != null) {
                problems.add(header, names.get(i), "names two columns. Keep one.");
            }
        }
        return cells;
    }
}
