package dev.podplan.scenarios.internal.draft;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key to write into a scenario.
 *
 * @param key with dots between levels; {@code job.} stands for the job in question
 * @param value text, a whole number, or a list or map of those; null for a key that is left for the user to fill in
 * @param comment where the value came from; may be empty
 */
public record Entry(String key, @Nullable Object value, String comment) {
    static final String JOB = "job";

    /** A value or a range as a scenario writes it: {@code 9.5s..12s}. */
    public static String range(Uncertain value, int digits, String unit) {
        return Stream.of(value.p10(), value.p90())
                .map(end -> Format.significant(end, digits) + unit)
                .distinct()
                .collect(Collectors.joining(".."));
    }

    /** The value as {@code --set} takes it; empty where there is none. */
    public String text() {
        if (value == null) {
            return "";
        }
        return value instanceof Map || value instanceof List ? Inline.YAML.of(value) : value.toString();
    }

    /** The key as {@code --set} takes it, where the job in question has this name. */
    public String keyFor(String job) {
        return key.startsWith(JOB + ".") ? "jobs." + job + key.substring(JOB.length()) : key;
    }

    List<String> path() {
        return List.of(key.split("\\.", -1));
    }
}
