package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.units.Format;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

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

    /** Folds letter case, full-width characters, and the spaces and dashes that word processors insert. */
    public static String folded(String text) {
        return halfWidth(text).toLowerCase(Locale.ROOT);
    }

    /** As {@link #folded}, for the few units in which the letter case matters. */
    static String halfWidth(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace('\u2019', '\'')
                .replace('\u2010', '-')
                .replace('\u2013', '-')
                .replace('\u2014', '-')
                .replace('\u2212', '-')
                .replace('\u301c', '~')
                .strip();
    }

    static String normal(String text) {
        return folded(text).replace('_', '-').replace(' ', '-');
    }

    static String shortened(String text) {
        return text.length() > MAX_QUOTED
                ? text.substring(0, text.offsetByCodePoints(MAX_QUOTED + 1, -1)) + "..."
                : text;
    }

    /** Edits between two words, a swap of neighbours counting as one. */
    private static int distance(String a, String b) {
        return new DamerauLevenshteinDistance().apply(a, b);
    }
}
