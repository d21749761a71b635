package dev.podplan.api;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Problem;
import java.io.Serializable;
import java.util.List;

/** A scenario that cannot be read, or in which nothing can run. Missing a deadline or a budget is no exception. */
public final class ScenarioException extends RuntimeException {
    private static final long serialVersionUID = 2;

    private final String[] problems;
    private final Detail[] details;

    /**
     * One problem, in parts.
     *
     * @param source the file, or whatever else the value came from
     * @param line from 1; 0 where the problem is with the whole source
     * @param key such as {@code cluster.nodes}; empty where no one key is at fault
     */
    public record Detail(String source, int line, String key, String message) implements Serializable {}

    ScenarioException(BadInputException bad) {
        super(bad.getMessage());
        this.problems = bad.problems().stream().map(Problem::toString).toArray(String[]::new);
        this.details = bad.problems().stream()
                .map(problem -> new Detail(
                        problem.location().source(), problem.location().line(), problem.key(), problem.message()))
                .toArray(Detail[]::new);
    }

    /** Each with its file, line, key, value and fix. */
    public List<String> problems() {
        return List.of(problems);
    }

    /** The same problems, for programs. */
    public List<Detail> details() {
        return List.of(details);
    }
}
