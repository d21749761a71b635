package dev.podplan.reports.internal.format;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Sheet;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.io.csv.CsvWriteOptions;

/** CSV that opens cleanly in a spreadsheet. Tablesaw is slow to start, so only this class and sweeps touch it. */
public final class Csv {
    private Csv() {}

    public static String render(Sheet sheet) {
        Table table = Table.create(sheet.name());
        for (int column = 0; column < sheet.columns().size(); column++) {
            // The header is written as a row, since Tablesaw refuses names that repeat or differ only in case.
            StringColumn cells = StringColumn.create("column " + column);
            cells.append(text(sheet.columns().get(column)));
            for (List<Object> row : sheet.rows()) {
                cells.append(text(row.get(column)));
            }
            table.addColumns(cells);
        }
        StringWriter text = new StringWriter();
        table.write()
                .csv(CsvWriteOptions.builder(text).header(false).lineEnd("\n").build());
        return text.toString();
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
