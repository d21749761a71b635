package dev.podplan.cli.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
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

    @Option(
            names = "--out",
            paramLabel = "DIR",
            converter = Folder.class,
            description = "Also write the report in every format to this folder.")
    private @Nullable Path folder;

    @Option(names = "--all-warnings", description = "Print every warning, and not only the three with most at stake.")
    private boolean allWarnings;

    /** An empty name, as an unset variable gives, would otherwise mean the current folder. */
    static final class Folder implements CommandLine.ITypeConverter<Path> {
        @Override
        public Path convert(String name) {
            if (name.isBlank()) {
                throw new CommandLine.TypeConversionException("it is empty. Name a folder, or . for this one.");
            }
            return Path.of(name);
        }
    }

    Optional<Path> folder() {
        return Optional.ofNullable(folder);
    }

    boolean allWarnings() {
        return allWarnings;
    }

    Style style() {
        return style;
    }

    /** For a command that reads these files itself. The folder is refused now if writing to it would cost one. */
    Delivery after(Surroundings surroundings, List<Path> inputs, String... furtherFiles) {
        Delivery delivery = new Delivery(this, surroundings, furtherFiles);
        delivery.opened(inputs);
        return delivery;
    }
}
