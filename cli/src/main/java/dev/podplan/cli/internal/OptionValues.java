package dev.podplan.cli.internal;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Words;

/** Reads the value of an option as a scenario's would be read, and names the option if it is bad. */
final class OptionValues {
    private OptionValues() {}

    static <T> T parse(String option, String text, Parser<T> parser) {
        try {
            return parser.parse(text);
        } catch (BadValueException e) {
            throw new BadInputException(new Location(option, 0), "", Words.quoted(text) + " " + e.getMessage());
        }
    }
}
