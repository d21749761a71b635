package dev.podplan.engine.internal.plan;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Why a plan lost or failed.
 *
 * @param brief for a narrow column: {@code too late}
 * @param full with its figures: {@code too late: on time in 40% of runs, not 90%}
 */
public record Reason(String brief, String full) {
    /** For a plan that neither lost nor failed. */
    public static final Reason NONE = of("");

    public static Reason of(String words) {
        return new Reason(words, words);
    }

    public static Reason of(String brief, String detail) {
        return new Reason(brief, brief + ": " + detail);
    }

    public static Reason all(List<Reason> reasons) {
        return new Reason(joined(reasons, Reason::brief), joined(reasons, Reason::full));
    }

    public boolean isNone() {
        return equals(NONE);
    }

    private static String joined(List<Reason> reasons, Function<Reason, String> words) {
        return reasons.stream().map(words).collect(Collectors.joining("; "));
    }
}
