package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.units.Format;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Names from a fixed set, and help for those who misspell them. */
public final class Words {
    private static final int MAX_QUOTED = 80;
    private static final int MAX_LISTED = 40;

    public static final Parser<String> TEXT = String::strip;

    public static final Parser<Boolean> BOOLEAN = text -> switch (normal(text)) {
        case "true", "yes", "on" -> true;
        case "false", "no", "off" -> false;
        default -> throw new BadValueException("is neither true nor false.");
    };

    private Words() {}

    /** A constant by its word, in any letter case and with {@code _} or {@code -}. */
    public static <E extends Enum<E>> Parser<E> oneOf(Class<E> type) {
        return oneOf(List.of(type.getEnumConstants()), Format::word);
    }

    public static <T> Parser<T> oneOf(Collection<T> options, Function<T, String> name) {
        return text -> options.stream()
                .filter(option -> normal(name.apply(option)).equals(normal(shortened(text.strip()))))
                .findFirst()
                .orElseThrow(() -> new BadValueException("is not known. "
                        + advice(text, options.stream().map(name).toList())));
    }

    /** The nearest known word if one is near, otherwise all of them. */
    public static String advice(String text, Collection<String> known) {
        String typed = normal(shortened(text));
        return known.stream()
                .min(Comparator.comparingInt(word -> distance(typed, normal(word))))
                .filter(word -> distance(typed, normal(word)) <= Math.min(3, Math.max(1, typed.length() / 3)))
                .map(word -> "Did you mean " + word + "?")
                .orElseGet(
                        () -> "Use one of: " + known.stream().limit(MAX_LISTED).collect(Collectors.joining(", "))
                                + (known.size() > MAX_LISTED ? ", ..." : "."));
    }

    /** A user's value, fit for one line of an error message. */
    public static String quoted(String text) {
        return '"' + shortened(text).replaceAll("\\p{Cntrl}", " ") + '"';
    }

    static String normal(String text) {
        return text.strip().toLowerCase(Locale.ROOT).replace('_', '-').replace(' ', '-');
    }

    static String shortened(String text) {
        return text.length() > MAX_QUOTED
                ? text.substring(0, text.offsetByCodePoints(MAX_QUOTED + 1, -1)) + "..."
                : text;
    }

    /** Edits between two words, a swap of neighbours counting as one. */
    private static int distance(String a, String b) {
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
                edits[i][j] = Math.min(edits[i - 1][j - 1] + change, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
