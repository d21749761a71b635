package dev.podplan.scenarios.internal.input;

import java.util.List;
import java.util.stream.Collectors;

/** Input that cannot be used, with every problem found in it. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    public BadInputException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public BadInputException(Location location, String key, String message) {
        this(List.of(new Problem(location, key, message)));
    }

    public List<Problem> problems() {
        return problems;
    }
}
