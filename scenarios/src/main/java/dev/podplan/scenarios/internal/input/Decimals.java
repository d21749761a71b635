package dev.podplan.scenarios.internal.input;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/** Digits into numbers: as programs write them, with a point, and as people do, with any marks. */
public final class Decimals {
    /** A regular expression whose one group is what {@link #written} reads. */
    public static final String WRITTEN = "((?:\\d(?:[\\d.,_']|\\h(?=\\d{3}(?!\\d)))*+|\\.\\d++)(?:e[+-]?\\d{1,3})?)";

    private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}(,\\d{3}){1,9}(\\.\\d*)?");
    private static final Pattern POINT_GROUPS =
            Pattern.compile("[1-9]\\d{0,2}(?=\\.\\d{3}[.,])(\\.\\d{3}){1,9}(,\\d*)?");
    private static final Pattern LONE_COMMA = Pattern.compile("[1-9]\\d{0,2},\\d{3}");
    private static final Pattern SPACERS = Pattern.compile("[_'\\h]");
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,20}(?:\\.\\d{1,30})?(?:[eE][-+]?\\d{1,2})?");
    /** As epoch seconds this is the year 5138; as milliseconds, 1973. */
    private static final double MILLISECONDS_FROM = 1e11;

    public static final Parser<Double> NUMBER = text ->
            number(text).orElseThrow(() -> new BadValueException("is not a number of 0 or more. Write it like 12.5."));

    public static final Parser<Double> POSITIVE = NUMBER.where(value -> value > 0, "must be more than 0.");

    /** ISO 8601 with an offset, or seconds or milliseconds since 1970. */
    public static final Parser<Instant> INSTANT = Decimals::instant;

    /** What the comma of {@code 1,500} marks. Every other spelling shows it by itself. */
    public enum LoneComma {
        THOUSANDS,
        DECIMAL,
        AMBIGUOUS
    }

    private Decimals() {}

    /** {@code 1,234.5}, {@code 1.234,5}, {@code 1 234,5} or {@code 1'234.5}; empty where the marks make no number. */
    public static Optional<BigDecimal> written(String digits, LoneComma loneComma) {
        int exponent = digits.contains("e") ? digits.indexOf('e') : digits.length();
        String plain = SPACERS.matcher(digits.substring(0, exponent)).replaceAll("");
        boolean lone = LONE_COMMA.matcher(plain).matches();
        if (lone && loneComma == LoneComma.AMBIGUOUS) {
            throw new BadValueException(
                    "is ambiguous: the comma may mark thousands or decimals. Write digits and a point only.");
        }
        if (lone
                ? loneComma == LoneComma.THOUSANDS
                : COMMA_GROUPS.matcher(plain).matches()) {
            plain = plain.replace(",", "");
        } else if (POINT_GROUPS.matcher(plain).matches()) {
            plain = plain.replace(".", "");
        }
        try {
            BigDecimal value = new BigDecimal(plain.replace(',', '.') + digits.substring(exponent));
            if (value.doubleValue() > 1e18 || (value.signum() > 0 && value.doubleValue() < 1e-18)) {
                throw new BadValueException("is out of range: the limits are 1e-18 and 1e18.");
            }
            return Optional.of(value);
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    public static Optional<Double> number(String text) {
        return DECIMAL.matcher(text.strip()).matches() ? Optional.of(Double.valueOf(text)) : Optional.empty();
    }

    private static Instant instant(String text) {
        Optional<Double> epoch = number(text);
        if (epoch.isPresent()) {
            double seconds = epoch.get() < MILLISECONDS_FROM ? epoch.get() : epoch.get() / 1000;
            if (seconds < 1e9 || seconds > 7e9) {
                throw new BadValueException("is not a time. Write it like 2027-01-11T11:30:00+00:00 or 1799667000.");
            }
            return Instant.ofEpochSecond((long) seconds);
        }
        return Dates.WITH_OFFSET.parse(text);
    }
}
