package dev.podplan.engine.internal.evidence;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One scenario key with the value in force, as text that reads back to the same value. A result's assumptions and
 * plan.yaml are both made of these.
 *
 * @param path the keys from the root; a job goes by its name, and any other list item by its number from 1
 * @param source who says so; empty for what the user stated. For a chosen value, the list or range that it was chosen
 *     from, if the scenario gave one
 *
 */
public record Setting(
        List<String> path,
        String value,
        Origin origin,
        @Nullable LocalDate asOf,
        String source) {
    /** The block of plan.yaml for what is not in force, but is needed again if the plan is changed. */
    public static final String SET_ASIDE = "set_aside";

    /** The keys that only label a scenario. No figure rests on them. */
    public static final Set<String> LABELS = Set.of("version", "name", "purpose", "requester");

    /** The value of a list of names that has none. */
    public static final String NO_NAMES = "[]";

    public boolean isUnder(String... keys) {
        return path.size() >= keys.length && path.subList(0, keys.length).equals(List.of(keys));
    }

    public String key() {
        return String.join(".", path);
    }
}
