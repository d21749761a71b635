package dev.podplan.api;

import java.util.List;

/** A scenario that cannot be read, or in which nothing can run. Missing a deadline or a budget is no exception. */
public final class ScenarioException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String[] problems;

    ScenarioException(List<String> problems) {
        super(String.join("\n", problems));
        this.problems = problems.toArray(String[]::new);
    }

    /** Each with its file, line, key, value and fix. */
    public List<String> problems() {
        return List.of(problems);
    }
}
