package dev.podplan.scenarios.internal.draft;

import java.util.List;
import java.util.Map;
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
