package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.evidence.Origin;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that stands in for one the user left out, with who says so and when. */
public record Default(String value, Origin origin, @Nullable LocalDate asOf, String source) {
    /** Reads a block of {@code key: {value, source, as_of}}, where {@code estimated: true} marks a value no source confirms. */
    public static Map<String, Default> table(Section block) {
        Map<String, Default> table = new LinkedHashMap<>();
        for (String key : block.keys()) {
            Section entry = block.section(key);
            Origin origin =
                    entry.optional("estimated", Words.BOOLEAN).orElse(false) ? Origin.ESTIMATED : Origin.DEFAULT;
            table.put(
                    key,
                    new Default(
                            entry.get("value", Words.TEXT),
                            origin,
                            entry.get("as_of", LocalDate::parse),
                            entry.get("source", Words.TEXT)));
        }
        return table;
    }
}
