package dev.podplan.reports.internal.document;

import dev.podplan.engine.internal.evidence.Warning;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JSON object that keeps its order. Values are text, numbers, booleans, instants, constants, lists, maps or objects. */
public final class JsonObject {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** Null and an empty {@code Optional} are written as null. */
    public JsonObject put(String name, @Nullable Object value) {
        fields.put(name, value instanceof Optional<?> optional ? optional.orElse(null) : value);
        return this;
    }

    public JsonObject putAll(JsonObject other) {
        fields.putAll(other.fields);
        return this;
    }

    public Map<String, @Nullable Object> fields() {
        return Collections.unmodifiableMap(fields);
    }

    public static List<JsonObject> of(List<Warning> warnings) {
        return warnings.stream()
                .map(warning -> new JsonObject().put("code", warning.code()).put("message", warning.message()))
                .toList();
    }
}
