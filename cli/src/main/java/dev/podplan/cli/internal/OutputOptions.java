package dev.podplan.cli.internal;

import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.files.OutputFolder;
import dev.podplan.reports.internal.format.Csv;
import dev.podplan.reports.internal.format.Markdown;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where and how a command gives its answer. */
final class OutputOptions {
    enum Style {
        TEXT,
        JSON,
        CSV,
        MARKDOWN
    }

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json, csv or markdown.")
    private Style style = Style.TEXT;

    @Option(names = "--out", paramLabel = "DIR", description = "Also write the report in every format to this folder.")
    private @Nullable Path folder;

    Optional<Path> folder() {
        return Optional.ofNullable(folder);
    }

    /** The analyses that the formats asked for show. */
    Set<Analysis> analyses() {
        return folder != null || style == Style.MARKDOWN ? Set.of(Analysis.PAGE) : Set.of();
    }

    Style style() {
        return style;
    }

    void deliver(Report report, Surroundings surroundings) {
        surroundings
                .out()
                .print(
                        switch (style) {
                            case TEXT -> surroundings.screen().render(report.summary());
                            case JSON -> Json.write(report.json());
                            case CSV -> Csv.render(report.sheets().get(0));
                            case MARKDOWN -> Markdown.render(report);
                        });
        surroundings.out().flush();
        report.warnings().forEach(surroundings::warn);
        if (folder != null) {
            Set<String> names = new OutputFolder(folder).write(report);
            surroundings.err().println(surroundings.screen().note("wrote", folder + ": " + String.join(", ", names)));
        }
    }
}
