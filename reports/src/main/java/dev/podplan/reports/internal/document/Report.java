package dev.podplan.reports.internal.document;

import dev.podplan.engine.internal.evidence.Warning;
import java.util.List;
import java.util.Map;

/** The answer of one command. Every format is rendered from it, so they agree. */
public interface Report {
    String title();

    /** What the terminal shows: one screen, the answer first. */
    List<Block> summary();

    /** How many of the summary's blocks come before the warnings, which the terminal prints between the two parts. */
    default int headline() {
        return Integer.MAX_VALUE;
    }

    /** What Markdown and HTML show. */
    default List<Block> page() {
        return summary();
    }

    /** The record that is written as JSON. */
    Record json();

    /** The CSV tables; {@code --format csv} prints the first. */
    List<Sheet> sheets();

    default List<Warning> warnings() {
        return List.of();
    }

    /** Further files for {@code --out}, by name. */
    default Map<String, String> files() {
        return Map.of();
    }
}
