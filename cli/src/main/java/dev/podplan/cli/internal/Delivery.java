package dev.podplan.cli.internal;

import dev.podplan.api.internal.Call;
import dev.podplan.api.internal.Watcher;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Header;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.files.OutputFolder;
import dev.podplan.reports.internal.format.Csv;
import dev.podplan.reports.internal.format.Markdown;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Follows one command's work for the user, and gives its answer in the format and the folder that were asked for. */
final class Delivery implements Watcher, AutoCloseable {
    private static final int MOST_WARNINGS = 3;

    private final OutputOptions options;
    private final Surroundings surroundings;
    private final List<String> furtherFiles;
    private final Set<Path> inputs = new LinkedHashSet<>();

    /** Of the line that counts finished work, which shows on a terminal only and is gone afterwards. */
    private int counterWidth;

    /** The names are of the files that this command is sure to write beside the report and its JSON. */
    Delivery(OutputOptions options, Surroundings surroundings, String... furtherFiles) {
        this.options = options;
        this.surroundings = surroundings;
        this.furtherFiles = List.of(furtherFiles);
        if (options.style() == OutputOptions.Style.JSON || options.folder().isPresent()) {
            // The mapper takes half a second to load, which another core can spend while the scenario is read.
            Thread loader = new Thread(() -> Json.write(Header.of("")), "json-loader");
            loader.setDaemon(true);
            loader.start();
        }
    }

    /** A request for these analyses and for those that the formats show. */
    Call call(Set<Analysis> asked) {
        Set<Analysis> analyses = new HashSet<>(asked);
        if (options.folder().isPresent() || options.style() == OutputOptions.Style.MARKDOWN) {
            analyses.add(Analysis.PAGE);
        }
        return new Call(analyses, this);
    }

    Call call() {
        return call(Set.of());
    }

    @Override
    public void opened(List<Path> files) {
        inputs.addAll(files);
        folder().ifPresent(folder -> folder.check(furtherFiles));
    }

    @Override
    public void began(Step step, int number, int of) {
        if (step == Step.CASE || step == Step.POINT) {
            String line = Format.word(step) + " " + number + " of " + of;
            counterWidth = line.length();
            showCounter(line);
        }
    }

    void deliver(Report report) {
        switch (options.style()) {
            case TEXT -> show(report);
            case JSON -> deliver(report, Json.write(report.json()));
            case CSV -> deliver(report, Csv.render(report.sheets().get(0)));
            case MARKDOWN -> deliver(report, Markdown.render(report));
        }
    }

    /** With this text on stdout. */
    void deliver(Report report, String text) {
        print(text);
        warn(report.warnings());
        write(report);
    }

    /** The warnings follow the headline, so that a long answer does not push them off the screen. */
    private void show(Report report) {
        List<Block> blocks = report.summary();
        int headline = Math.min(report.headline(), blocks.size());
        print(surroundings.screen().render(blocks.subList(0, headline)));
        warn(report.warnings());
        if (headline < blocks.size()) {
            print("\n" + surroundings.screen().render(blocks.subList(headline, blocks.size())));
        }
        write(report);
    }

    private void print(String text) {
        close();
        surroundings.out().print(text);
        surroundings.out().flush();
    }

    /** Only the warnings of plans can be ranked by money, so those of other commands are all printed. */
    private void warn(List<Warning> warnings) {
        boolean ranked =
                warnings.stream().anyMatch(warning -> warning.atStakeUsd().isPresent());
        int shown = ranked && !options.allWarnings() ? Math.min(MOST_WARNINGS, warnings.size()) : warnings.size();
        warnings.stream().sorted(Warning.MOST_AT_STAKE).limit(shown).forEach(surroundings::warn);
        if (shown < warnings.size()) {
            note("note", "--all-warnings shows " + (warnings.size() - shown) + " more, with no more money at stake.");
        }
        surroundings.err().flush();
    }

    private void write(Report report) {
        folder().ifPresent(folder -> {
            OutputFolder.Receipt receipt = folder.write(report);
            note("wrote", folder.path() + ": " + String.join(", ", receipt.names()));
            receipt.notes().forEach(message -> note("note", message));
        });
    }

    /** Saves a file that outlasts this answer, where there is a folder. */
    void keep(String name, String text) {
        folder().ifPresent(folder -> folder.keep(name, text).notes().forEach(message -> note("note", message)));
    }

    @Override
    public void close() {
        if (counterWidth > 0) {
            showCounter(" ".repeat(counterWidth) + "\r");
            counterWidth = 0;
        }
    }

    private Optional<OutputFolder> folder() {
        return options.folder().map(path -> new OutputFolder(path, inputs));
    }

    private void note(String label, String message) {
        surroundings.err().println(surroundings.screen().note(label, message));
    }

    private void showCounter(String text) {
        if (surroundings.terminal()) {
            surroundings.err().print("\r" + text);
            surroundings.err().flush();
        }
    }
}
