package dev.podplan.serve.internal;

import dev.podplan.engine.internal.units.Format;
import java.util.Optional;
import java.util.stream.Stream;

/** The commands that the server answers. */
enum Command {
    PLAN,
    SIMULATE,
    RESERVE,
    AFFORD,
    ESTIMATE;

    static Optional<Command> named(String word) {
        return Stream.of(values())
                .filter(command -> command.word().equals(word))
                .findFirst();
    }

    String word() {
        return Format.word(this);
    }
}
