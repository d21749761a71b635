package dev.podplan.reports.internal.format;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Sheet;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** CSV that opens cleanly in a spreadsheet. */
public final class Csv {
    private static final CSVFormat FORMAT = CSVFormat.RFC4180;

    private Csv() {}

    public static String render(Sheet sheet) {
        return Stream.concat(Stream.of(sheet.columns()), sheet.rows().stream())
                .map(row -> FORMAT.format(row.stream().map(Csv::text).toArray()) + "\n")
                .collect(Collectors.joining());
    }

    private static String text(Object cell) {
        if (cell instanceof Optional<?> optional) {
            return optional.map(Csv::text).orElse("");
        }
        if (cell instanceof Double number) {
            return Format.figure(number).orElse("");
        }
        if (cell instanceof String words) {
            // A spreadsheet would run text that starts like a formula.
            String printable = TextWidth.printable(words).strip();
            return printable.matches("[=+@-].*") ? "'" + printable : printable;
        }
        return cell instanceof Enum<?> constant ? Format.word(constant) : cell.toString();
    }
}
