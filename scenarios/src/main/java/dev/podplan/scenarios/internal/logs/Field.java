package dev.podplan.scenarios.internal.logs;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A number that follows a label in a line, such as {@code global batch size:  2048}. */
final class Field {
    /** Digits, with or without commas between thousands, a fraction and an exponent. */
    static final String NUMBER = "(\\d{1,15}+(?:,\\d{3}(?!\\d)){0,4}+(?:\\.\\d{1,20}+)?+(?:[eE][+-]?\\d{1,2}+)?+)";

    private final String label;
    private final Pattern value;

    /** Spaces, quotes, colons, equals signs and rows of dots may stand between the label and the number. */
    Field(String label) {
        this(label, "");
    }

    /** With a pattern that must come next, where a cut-off line could otherwise shorten the number. */
    Field(String label, String following) {
        this.label = label;
        this.value = Pattern.compile("[\\s\"':=]{0,60}+(?:\\.{2,80}+\\s)?+" + NUMBER + following);
    }

    Optional<Double> in(String line) {
        for (int at = line.indexOf(label); at >= 0; at = line.indexOf(label, at + 1)) {
            boolean wholeWord = at == 0 || !Character.isJavaIdentifierPart(line.charAt(at - 1));
            Matcher found = value.matcher(line).region(at + label.length(), line.length());
            if (wholeWord && found.lookingAt()) {
                return Optional.of(number(found.group(1)));
            }
        }
        return Optional.empty();
    }

    /** As {@link #in}, for a size that must be a positive whole number. */
    Optional<Integer> count(String line) {
        return in(line).filter(n -> n >= 1 && n <= Integer.MAX_VALUE && n == Math.rint(n))
                .map(Double::intValue);
    }

    static double number(String digits) {
        return Double.parseDouble(digits.replace(",", ""));
    }
}
