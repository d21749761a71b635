package dev.podplan.engine.internal.evidence;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One scenario key with the value in force, as text that reads back to the same value. A result's assumptions and
 * plan.yaml are both made of these.
 *
 * @param path the keys from the root; a job goes by its name, and any other list item by its number from 1
 * @param source who says so; empty for what the user stated
 */
public record Setting(
        List<String> path,
        String value,
        Origin origin,
        @Nullable LocalDate asOf,
        String source) {
    public String key() {
        return String.join(".", path);
    }
}
