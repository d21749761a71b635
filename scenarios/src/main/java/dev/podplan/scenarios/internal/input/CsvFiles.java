package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.units.Format;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads tables as spreadsheets save them: any common delimiter, titles above the header, and empty rows. */
public final class CsvFiles {
    private static final int MAX_ROWS = 100_000;
    private static final int MAX_CELLS = 1_000_000;

    private CsvFiles() {}

    /**
     * One section for each row, keyed by column name in lower case with {@code _} for spaces. Empty cells are absent.
     *
     * @param column a column that the table must have, by which its header is found
     */
    public static List<Section> rows(String text, String source, String column, Problems problems) {
        List<String> head = text.lines().limit(CsvDialect.MAX_TITLE_LINES).toList();
        for (int skipped = 0; skipped < head.size(); skipped++) {
            Optional<CsvDialect> dialect = dialect(head.get(skipped), column);
            if (dialect.isPresent()) {
                return rows(
                        text.lines().skip(skipped).collect(Collectors.joining("\n")),
                        new Location(source, skipped),
                        dialect.get(),
                        problems);
            }
        }
        throw new BadInputException(new Location(source, 0), "", "has no header row with the column " + column + ".");
    }

    /** Whether {@link #rows} would find a header with this column. */
    public static boolean hasColumn(String text, String column) {
        return text.lines()
                .limit(CsvDialect.MAX_TITLE_LINES)
                .anyMatch(line -> dialect(line, column).isPresent());
    }

    private static Optional<CsvDialect> dialect(String line, String column) {
        return CsvDialect.of(line, cells -> cells.stream().map(CsvFiles::name).anyMatch(column::equals));
    }

    private static String name(String cell) {
        return Words.normal(cell).replace('-', '_');
    }

    private static List<Section> rows(String table, Location above, CsvDialect dialect, Problems problems) {
        List<Section> rows = new ArrayList<>();
        try (CSVParser parser = dialect.parse(new StringReader(table))) {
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
                List<String> asNames = row.stream().map(CsvFiles::name).toList();
                // Files joined end to end repeat the header.
                if (names.isEmpty() || names.equals(asNames)) {
                    names = asNames;
                    continue;
                }
                Map<String, Node> cells =
                        cells(row, names, place, new Location(above.source(), above.line() + 1), problems);
                if (!cells.isEmpty() && !CsvDialect.isFence(row)) {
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
