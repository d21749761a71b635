package dev.podplan.scenarios.internal.input;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the full-width and invisible characters that input methods leave where the syntax needs a plain space or colon.
 * A parser takes them for text, and so blames something else or moves a key to another block.
 */
final class Lookalikes {
    private static final String SPACE = "\u3000\u2000-\u200b\u202f";
    private static final Pattern ANY = Pattern.compile("[" + SPACE + "\uff1a]");
    /** The match ends just after the character. */
    private static final Pattern MISPLACED = Pattern.compile(String.join(
            "|",
            "[ -]*+[" + SPACE + "]",
            "[ -]*+(?:[\\w.]++|\"\\w++\")(?::[" + SPACE + "]|\uff1a)",
            "[^#\"'{]*+\\{[^#\"']*?:[" + SPACE + "]",
            "[^#\"']*?(?<! )[" + SPACE + "](?=#)"));

    private static final Pattern OPENS_TEXT = Pattern.compile("[:-] +[|>][-+\\d]{0,2} *+(?:#|$)");

    private Lookalikes() {}

    static void refuse(String text, String source) {
        if (!ANY.matcher(text).find()) {
            return;
        }
        int number = 0;
        // The lines of a block of text, which are indented deeper than its key, may hold anything.
        int textBelow = Integer.MAX_VALUE;
        for (String line : text.lines().toList()) {
            number++;
            int indent = line.length() - line.replaceFirst("^ +", "").length();
            if (indent > textBelow || indent == line.length()) {
                continue;
            }
            textBelow = OPENS_TEXT.matcher(line).find() ? indent : Integer.MAX_VALUE;
            Matcher misplaced = MISPLACED.matcher(line);
            if (misplaced.lookingAt()) {
                throw new BadInputException(
                        new Location(source, number), "", advice(line.charAt(misplaced.end() - 1), misplaced.end()));
            }
        }
    }

    private static String advice(char found, int column) {
        return String.format(
                Locale.ROOT,
                "has %s (U+%04X) in column %d. Replace it with %s.",
                switch (found) {
                    case '\u3000' -> "a full-width space";
                    case '\uff1a' -> "a full-width colon";
                    default -> "an unusual or invisible space";
                },
                (int) found,
                column,
                found == '\uff1a' ? "an ordinary colon and a space" : "ordinary spaces");
    }
}
