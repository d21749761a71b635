package dev.podplan.scenarios.internal.input;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects problems, so that the user sees them all at once. */
public final class Problems {
    private final Set<Problem> found = new LinkedHashSet<>();

    public void add(Location location, String key, String message) {
        found.add(new Problem(location, key, message));
    }

    public void addAll(List<Problem> problems) {
        found.addAll(problems);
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
