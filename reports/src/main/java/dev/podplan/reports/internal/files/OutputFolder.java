package dev.podplan.reports.internal.files;

import dev.podplan.engine.internal.json.Json;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.format.Csv;
import dev.podplan.reports.internal.format.Markdown;
import dev.podplan.reports.internal.html.Html;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The folder that an answer is written to. It ends up with that answer's files alone, and costs the user none of theirs:
 * where it would, every method throws {@link WriteFailedException} and changes nothing.
 *
 * @param inputs the files that the answer is made from
 */
public record OutputFolder(Path path, Collection<Path> inputs) {
    private static final List<String> ALWAYS = List.of("report.html", "report.md", "result.json");

    /** Two answers that are written at once must not both go by the same manifest. */
    private static final Object ONE_AT_A_TIME = new Object();

    /**
     * What was written.
     *
     * @param notes about files that were moved aside or left as the user edited them
     */
    public record Receipt(List<String> names, List<String> notes) {}

    /** Refuses what it can before the answer is known. The names are of files that it will have beyond the usual three. */
    public void check(List<String> further) {
        FolderUpdate update = new FolderUpdate(path, inputs);
        Stream.concat(ALWAYS.stream(), further.stream()).forEach(update::expect);
        update.dropTheRest();
        update.check();
    }

    /** Writes every format of the report, in place of any earlier answer. */
    public Receipt write(Report report) {
        return write(files(report));
    }

    /** Every format of the report, by the name of its file. */
    public static Map<String, String> files(Report report) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("report.html", Html.render(report));
        files.put("report.md", Markdown.render(report));
        files.put("result.json", Json.write(report.json()));
        for (Sheet sheet : report.sheets()) {
            String csv = Csv.render(sheet);
            // Excel needs a byte-order mark to read anything but ASCII.
            files.put(sheet.name() + ".csv", csv.chars().allMatch(c -> c < 128) ? csv : "\uFEFF" + csv);
        }
        files.putAll(report.files());
        return files;
    }

    /** Writes a file that later answers leave in place. */
    public Receipt keep(String name, String text) {
        synchronized (ONE_AT_A_TIME) {
            FolderUpdate update = new FolderUpdate(path, inputs);
            update.write(name, text, true);
            return new Receipt(List.of(name), update.apply());
        }
    }

    Receipt write(Map<String, String> files) {
        synchronized (ONE_AT_A_TIME) {
            FolderUpdate update = new FolderUpdate(path, inputs);
            files.forEach((name, text) -> update.write(name, text, false));
            update.dropTheRest();
            return new Receipt(List.copyOf(files.keySet()), update.apply());
        }
    }
}
