package dev.podplan.engine.internal.evidence;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One scenario key with the value in force, as text that reads back to the same value. A result's assumptions and
 * plan.yaml are both made of these.
 *
 * @param path the keys from the root; a job goes by its name, and any other list item by its number from 1
 * @param source who says so; empty for what the user stated
 * @param about the keys that the value depends on, each with the value that it had: a price's instance and region
 */
public record Setting(
        List<String> path,
        String value,
        Origin origin,
        @Nullable LocalDate asOf,
        String source,
        Map<String, String> about) {

    public Setting(List<String> path, String value, Origin origin, @Nullable LocalDate asOf, String source) {
        this(path, value, origin, asOf, source, Map.of());
    }

    public String key() {
        return String.join(".", path);
    }
}
