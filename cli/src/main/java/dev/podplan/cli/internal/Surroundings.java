package dev.podplan.cli.internal;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.reports.internal.format.Terminal;
import dev.podplan.reports.internal.format.TextWidth;
import dev.podplan.scenarios.internal.prices.PriceBook;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;

/**
 * All that a command knows of the world outside its arguments.
 *
 * @param terminal whether a person is watching, which allows colour and progress
 */
record Surroundings(
        InputStream in,
        PrintWriter out,
        PrintWriter err,
        Map<String, String> environment,
        Clock clock,
        boolean terminal) {
    /** Where updated prices are kept. */
    Path home() {
        return PriceBook.home(environment);
    }

    LocalDate today() {
        return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
    }

    Terminal screen() {
        return new Terminal(terminal
                && environment.getOrDefault("NO_COLOR", "").isEmpty()
                && !"dumb".equals(environment.get("TERM")));
    }

    void warn(Warning warning) {
        err.println(screen().note("warning", warning.message()));
    }

    /** On one line, so that editors can follow its file and line. */
    void error(String message) {
        err.println("error: " + TextWidth.printable(message));
    }
}
