package dev.podplan.scenarios.internal.input;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects problems, so that the user sees them all at once. */
public final class Problems {
    /** Past this many the file is of the wrong kind, and more would only cost time. */
    private static final int MOST = 1000;

    private final Set<Problem> found = new LinkedHashSet<>();

    public void add(Location location, String key, String message) {
        addAll(List.of(new Problem(location, key, message)));
    }

    public void addAll(List<Problem> problems) {
        problems.stream().takeWhile(problem -> !isFull()).forEach(found::add);
    }

    /** Whether further problems are dropped. */
    public boolean isFull() {
        return found.size() >= MOST;
    }

    public List<Problem> list() {
        return found.stream()
                .sorted(Comparator.comparing(
                                (Problem problem) -> problem.location().source())
                        .thenComparingInt(problem -> problem.location().line()))
                .toList();
    }

    public void throwIfAny() {
        if (!found.isEmpty()) {
            throw new BadInputException(list());
        }
    }
}
