package dev.podplan.scenarios.internal.input;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** What parts the cells of a table, found from its header. The comma is last, since names and numbers hold it too. */
public enum CsvDialect {
    TAB('\t'),
    SEMICOLON(';'),
    BAR('|'),
    COMMA(',');

    /** How far down the header may stand. */
    public static final int MAX_TITLE_LINES = 20;

    private final char delimiter;

    CsvDialect(char delimiter) {
        this.delimiter = delimiter;
    }

    /** The dialect in which the line's cells are the header sought. A table of one column may hold decimal commas. */
    public static Optional<CsvDialect> of(String line, Predicate<List<String>> isHeader) {
        List<CsvDialect> parting = Stream.of(values())
                .filter(dialect -> line.indexOf(dialect.delimiter) >= 0
                        && dialect.names(line).size() > 1)
                .toList();
        return (parting.isEmpty() ? List.of(SEMICOLON) : parting)
                .stream().filter(dialect -> isHeader.test(dialect.names(line))).findFirst();
    }

    /** Whether the row is only the code fence that comes along from a chat or a web page. */
    public static boolean isFence(CSVRecord row) {
        return row.size() == 1 && row.get(0).equals("```");
    }

    public CSVParser parse(Reader table) throws IOException {
        return format().get().parse(table);
    }

    /** The cells of one line, for tables that arrive a line at a time. Broken quoting leaves it as one cell. */
    public List<String> cells(String line) {
        return cells(line, format());
    }

    /** A header's first line may end inside a quoted name. */
    private List<String> names(String line) {
        return cells(line, format().setLenientEof(true).setTrailingData(true));
    }

    private static List<String> cells(String line, CSVFormat.Builder format) {
        try (CSVParser parser = CSVParser.parse(line, format.get())) {
            return parser.stream().flatMap(CSVRecord::stream).map(String::strip).toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of(line);
        }
    }

    private CSVFormat.Builder format() {
        return CSVFormat.DEFAULT.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true);
    }
}
