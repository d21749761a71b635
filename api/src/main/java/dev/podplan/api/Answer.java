package dev.podplan.api;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.files.OutputFolder;
import dev.podplan.reports.internal.files.WriteFailedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** What a question about a scenario comes to. It is immutable, and threads may share it. */
public abstract class Answer {
    private final Report report;
    private final Supplier<Report> full;
    private final List<Path> inputs;

    /** The full report may take further simulation, so it is made only when it is written. */
    Answer(Report report, Supplier<Report> full, List<Path> inputs) {
        this.report = report;
        this.full = full;
        this.inputs = inputs;
    }

    /** What to know before acting on the answer. */
    public List<String> warnings() {
        return report.warnings().stream().map(Warning::message).toList();
    }

    /** The code of each of the {@link #warnings}, in the same order, for programs to match on. */
    public List<String> warningCodes() {
        return report.warnings().stream().map(Warning::code).toList();
    }

    /** The whole answer, as {@code --format json} prints it. */
    public String json() {
        return Json.write(report.json());
    }

    /**
     * Writes what {@code --out} does, and returns the files. It throws, and changes nothing, where that would replace one
     * of the scenario's own files or one that somebody edited.
     */
    public List<Path> writeReport(Path folder) throws IOException {
        try {
            return new OutputFolder(folder, inputs)
                    .write(full.get()).names().stream().map(folder::resolve).toList();
        } catch (WriteFailedException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
