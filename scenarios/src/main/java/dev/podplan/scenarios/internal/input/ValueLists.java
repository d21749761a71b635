package dev.podplan.scenarios.internal.input;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Splits {@code a,b}, where a comma may also stand inside a number. {@code 512,1,024} is two values, since none starts
 * with 0; {@code 64,128} is two; {@code 1,152} may be one or two, and is refused.
 */
final class ValueLists {
    private static final Pattern BEFORE_GROUP =
            Pattern.compile("(?:.*[^\\d.,]|.*\\.\\.)?[1-9]\\d{0,2}(?:,\\d{3}){0,9}");
    private static final Pattern GROUP = Pattern.compile("\\d{3}(?!\\d).*");
    private static final Pattern LEADING_DIGITS = Pattern.compile("\\s*\\$?(\\d{1,15})(.*)");
    private static final int LONGEST = 100;

    private ValueLists() {}

    static List<String> items(String text, Parser<?> value) {
        List<String> pieces = List.of(text.replaceAll("[\uff0c\u3001]", ", ").split(",", -1));
        refuseSharedUnit(pieces, value);
        if (pieces.size() > 1
                && value.accepts(text)
                && pieces.stream().anyMatch(piece -> piece.matches(" *0\\d.*") || !value.accepts(piece))) {
            return List.of(text);
        }
        List<String> items = new ArrayList<>();
        for (String piece : pieces) {
            int last = items.size() - 1;
            if (last >= 0 && piece.startsWith("0") && mayBeOneNumber(items.get(last), piece)) {
                items.set(last, items.get(last) + "," + piece);
            } else {
                items.add(piece);
            }
        }
        refuseDoubtfulComma(items, items.size() < pieces.size(), value);
        return items.stream().map(String::strip).toList();
    }

    /** Whether a comma between the two, with no space after it, could mark thousands. */
    static boolean mayBeOneNumber(String before, String after) {
        return before.length() <= LONGEST
                && GROUP.matcher(after).matches()
                && BEFORE_GROUP.matcher(before.strip()).matches();
    }

    /**
     * Any comma that could mark thousands is in doubt where another does. Otherwise only one after a single digit is,
     * unless it stands in a longer rising list such as {@code 2,8,128}.
     */
    private static void refuseDoubtfulComma(List<String> items, boolean marksThousands, Parser<?> value) {
        boolean rising = items.size() > 2
                && IntStream.range(1, items.size()).allMatch(i -> leading(items.get(i - 1)) < leading(items.get(i)));
        for (int i = 1; i < items.size(); i++) {
            String before = items.get(i - 1).strip();
            String after = items.get(i);
            if ((marksThousands || (!rising && before.matches("\\$?\\d")))
                    && mayBeOneNumber(before, after)
                    && value.accepts(before + "," + after)) {
                throw new BadValueException("is ambiguous: the comma may mark thousands or part two values. Write "
                        + before + after + " or [" + before + ", " + after + "].");
            }
        }
    }

    /** {@code 15,30m} is more likely 15m and 30m than 15.3 minutes, which cannot be said of 1,5h or 4,800GiB. */
    private static void refuseSharedUnit(List<String> pieces, Parser<?> value) {
        if (pieces.size() < 2) {
            return;
        }
        String before = pieces.get(pieces.size() - 2).strip();
        Matcher last = LEADING_DIGITS.matcher(pieces.get(pieces.size() - 1));
        if (!before.matches("\\$?[1-9]\\d{0,14}")
                || !last.matches()
                || !last.group(2).matches(" ?[a-zA-Z%]+")) {
            return;
        }
        long low = leading(before);
        long high = leading(last.group());
        String unit = last.group(2);
        if (low < high && high <= 10 * low && !last.group(1).matches("5|0.*") && value.accepts(before + unit)) {
            throw new BadValueException("is ambiguous: the unit may belong to the last value or to each. Write "
                    + before + unit + "," + last.group().strip() + ", or one number without a comma.");
        }
    }

    private static long leading(String item) {
        Matcher digits = LEADING_DIGITS.matcher(item);
        return digits.matches() ? Long.parseLong(digits.group(1)) : 0;
    }
}
