package dev.podplan.reports.internal.format;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Measures and wraps text in terminal columns, where an East Asian character takes two. */
public final class TextWidth {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u2028\\u2029\\u202a-\\u202e\\u2066-\\u2069]");
    /** Nothing before Hangul is wide, so most reports never wait for ICU to load its tables. */
    private static final int FIRST_WIDE = 0x1100;

    private TextWidth() {}

    /** At most so many characters: the beginning and the end, with an ellipsis for the middle. */
    public static String shortened(String text, int most) {
        if (text.codePointCount(0, text.length()) <= most) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, most / 2)) + "\u2026"
                + text.substring(text.offsetByCodePoints(text.length(), -(most - 1) / 2));
    }

    public static int of(String text) {
        return text.codePoints().map(TextWidth::columns).sum();
    }

    /** The text without the characters that would steer a terminal. */
    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    public static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        String clean = printable(text);
        int start = 0;
        int space = -1;
        int used = 0;
        for (int at = 0; at < clean.length(); at += Character.charCount(clean.codePointAt(at))) {
            space = clean.charAt(at) == ' ' ? at : space;
            used += columns(clean.codePointAt(at));
            if (used > width && at > start) {
                lines.add(clean.substring(start, space > start ? space : at));
                start = space > start ? space + 1 : at;
                used = of(clean.substring(start, at + Character.charCount(clean.codePointAt(at))));
            }
        }
        lines.add(clean.substring(start));
        return lines;
    }

    private static int columns(int c) {
        if (Character.getType(c) == Character.NON_SPACING_MARK) {
            return 0;
        }
        if (c < FIRST_WIDE) {
            return 1;
        }
        int width = UCharacter.getIntPropertyValue(c, UProperty.EAST_ASIAN_WIDTH);
        return width == UCharacter.EastAsianWidth.WIDE || width == UCharacter.EastAsianWidth.FULLWIDTH ? 2 : 1;
    }
}
