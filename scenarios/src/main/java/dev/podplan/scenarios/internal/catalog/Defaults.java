package dev.podplan.scenarios.internal.catalog;

import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Section;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** The values that stand in for keys a scenario leaves out, by dotted key. */
public record Defaults(Map<String, Default> table) {
    private static final class Bundled {
        static final Defaults GENERAL = new Defaults(Default.table(Section.bundled("defaults.yaml")));
    }

    /** Those that hold on every platform that does not override them. */
    public static Defaults general() {
        return Bundled.GENERAL;
    }

    public Default get(String key) {
        return Objects.requireNonNull(table.get(key), key);
    }

    Defaults overriddenBy(Map<String, Default> own) {
        Map<String, Default> merged = new HashMap<>(table);
        merged.putAll(own);
        return new Defaults(merged);
    }
}
