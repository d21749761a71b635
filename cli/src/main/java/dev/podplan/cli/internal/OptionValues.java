package dev.podplan.cli.internal;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Parser;

/** Reads the value of an option as a scenario's would be read, and names the option if it is bad. */
final class OptionValues {
    private OptionValues() {}

    static <T> T parse(String option, String text, Parser<T> parser) {
        return parser.parseAt(new Location(option, 0), "", text);
    }
}
