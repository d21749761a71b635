package dev.podplan.scenarios.internal.draft;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a value on one line, so that it reads back unchanged. */
enum Inline {
    YAML,
    JSON;

    private static final Pattern PLAIN = Pattern.compile("(?!(?i:null)$)[\\w./$][\\w./$% +-]*+(?<! )");

    String of(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> of(entry.getKey()) + ": " + of(entry.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(this::of).collect(Collectors.joining(", ", "[", "]"));
        }
        String text = value.toString();
        return value instanceof Number
                        || value instanceof Boolean
                        || (this == YAML && PLAIN.matcher(text).matches())
                ? text
                : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    /** A comment that stays one, whatever a file's name holds. */
    static String comment(String text) {
        return "# " + text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }
}
