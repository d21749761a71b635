package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers with units, as people write them. Nothing here is negative. */
public final class Quantities {
    private static final int MAX_LENGTH = 100;
    private static final double MAX_SECONDS = 100 * 365 * Seconds.DAY;
    private static final String DIGITS = "((?:\\d(?:[\\d.,_']|\\s(?=\\d{3}(?!\\d)))*+|\\.\\d++)(?:e[+-]?\\d{1,3})?)";
    private static final Pattern AMOUNT = Pattern.compile("\\+?" + DIGITS + "\\s*(.*)");
    private static final Pattern DURATION_PART = Pattern.compile("\\G\\s*" + DIGITS + "\\s*([a-z]+)");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,6}):([0-5]\\d):([0-5]\\d)");
    private static final Pattern COMMA_GROUPS = Pattern.compile("[1-9]\\d{0,2}(,\\d{3})+(\\.\\d*)?");
    private static final Pattern POINT_GROUPS = Pattern.compile("[1-9]\\d{0,2}(\\.\\d{3})+(,\\d*)?");
    private static final Pattern SEPARATORS = Pattern.compile("[_'\\s]");
    private static final Pattern NEGATIVE = Pattern.compile("\\$?[-\u2212]\\$?[\\d.].*");
    private static final Pattern SIZE_UNIT = Pattern.compile("([kmgtp]?)(i?)b(?:ytes?)?");

    /** {@code 4}, {@code 2.5}, {@code 100B}, {@code 15e12}, {@code 1,024}. */
    public static final Parser<Double> NUMBER =
            text -> scaled(clean(text), "a number. Write it like 512, 1.5M or 100B");

    /** {@code $250k}, {@code 66.048}, {@code 1.2M USD}. */
    public static final Parser<Money> MONEY = text -> new Money(scaled(
            clean(text).replaceAll("^(us\\$|usd|\\$) ?| ?(usd|\\$|dollars)$", ""),
            "an amount of US dollars. Write it like $250k or $66.048"));

    /** {@code 90%} or {@code 0.9}. */
    public static final Parser<Double> SHARE = Quantities::share;

    /** {@code 90s}, {@code 1h30m}, {@code 20 days}, {@code 1-12:00:00}; in seconds. */
    public static final Parser<Double> SECONDS = Quantities::seconds;

    public static final Parser<Duration> DURATION = SECONDS.map(Seconds::toDuration);

    /** {@code 850GB}, {@code 80GiB}. */
    public static final Parser<DataSize> SIZE =
            text -> new DataSize(bytes(clean(text), "a size. Write it like 850GB or 80GiB"));

    /** {@code 0.6GB/s}, {@code 3200Gbps}. */
    public static final Parser<Bandwidth> BANDWIDTH = Quantities::bandwidth;

    private Quantities() {}

    public static Parser<Long> count(long least, long most) {
        return text -> {
            double value = NUMBER.parse(text);
            if (clean(text).matches("[1-9]\\d{0,2}\\.\\d{3}")) {
                throw new BadValueException(
                        "is ambiguous: the point may mark thousands or decimals. Write digits only.");
            }
            if (value != Math.rint(value) || value < least || value > most) {
                throw new BadValueException("must be a whole number from " + Format.count((double) least) + " to "
                        + Format.count((double) most) + ".");
            }
            return (long) value;
        };
    }

    public static Parser<Integer> integer(int least, int most) {
        return count(least, most).map(Long::intValue);
    }

    /** One exact value, or {@code low..high}. */
    public static Parser<Uncertain> uncertain(Parser<Double> value) {
        return text -> {
            List<Double> ends = ends(text, value);
            double low = ends.get(0);
            double high = ends.get(ends.size() - 1);
            if (low > high) {
                throw new BadValueException("runs backwards. Put the lower value first.");
            }
            return Uncertain.range(low, high);
        };
    }

    /** The one value in the text, or both ends of its range; {@code 9..12s} lends its unit to the 9. */
    public static <T> List<T> ends(String text, Parser<T> value) {
        String[] ends = text.replace("\u2026", "..").split("\\.{2,3}", -1);
        if (ends.length == 1) {
            return List.of(value.parse(text));
        }
        if (ends.length > 2) {
            throw new BadValueException("is not a range. Write it as low..high.");
        }
        refuseLoneScale(ends[0], ends[1], value);
        Matcher low = AMOUNT.matcher(clean(ends[0]));
        Matcher high = AMOUNT.matcher(clean(ends[1]));
        boolean lends = low.matches()
                && low.group(2).isEmpty()
                && high.matches()
                && high.group(2).matches("[a-z%/]+")
                && !refuses(value, ends[0] + high.group(2))
                && (refuses(value, ends[0]) || high.group(2).equals("%"));
        return List.of(value.parse(lends ? ends[0] + high.group(2) : ends[0]), value.parse(ends[1]));
    }

    /** {@code 100..200B} may start at 100 or at 100B, whereas {@code 500..2k} can only start at 500. */
    private static void refuseLoneScale(String low, String high, Parser<?> value) {
        Matcher bare = AMOUNT.matcher(clean(low).replace("$", ""));
        Matcher scaled = AMOUNT.matcher(clean(high).replace("$", ""));
        if (!bare.matches() || !bare.group(2).isEmpty() || !scaled.matches() || refuses(value, low)) {
            return;
        }
        String scale = scaled.group(2);
        if (scale.isEmpty() || refuses(NUMBER, "1" + scale) || refuses(value, low + scale)) {
            return;
        }
        double start = NUMBER.parse(bare.group(1));
        if (start > 0 && start <= NUMBER.parse(scaled.group(1))) {
            throw new BadValueException("is ambiguous: the scale may belong to one end or to both."
                    + " Write it on both, like 100B..200B, or use digits only.");
        }
    }

    /** Whether {@code a,b} reads as well as one number, as {@code 1,152} does and {@code 64,128} does not. */
    public static boolean mayBeThousands(String text) {
        return text.strip().matches("\\$?[1-9],\\d{3}");
    }

    /** The items of {@code a,b}; a comma inside one number, as in {@code 1,024} or {@code 4,800GiB}, does not split it. */
    public static List<String> items(String text, Parser<?> value) {
        List<String> pieces =
                Arrays.stream(text.split(",", -1)).map(String::strip).toList();
        boolean oneNumber = pieces.size() > 1
                && !refuses(value, text)
                && pieces.stream().anyMatch(piece -> piece.matches("0\\d.*") || refuses(value, piece));
        if (!oneNumber && mayBeThousands(text) && !refuses(value, text)) {
            throw new BadValueException("is ambiguous: the comma may mark thousands or part two values. Write "
                    + String.join("", pieces) + " or " + pieces + ".");
        }
        return oneNumber ? List.of(text) : pieces;
    }

    private static boolean refuses(Parser<?> parser, String text) {
        try {
            parser.parse(text);
            return false;
        } catch (BadValueException e) {
            return true;
        }
    }

    /** Folds letter case, full-width digits and the spaces that word processors insert. */
    static String clean(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new BadValueException("is too long to be one value.");
        }
        // Folding would turn a raised 9 after 10 into 109.
        if (text.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
            throw new BadValueException("holds a raised digit or a fraction sign. Write it like 1e9 or 0.5.");
        }
        String clean = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .replace('\u2019', '\'')
                .strip()
                .toLowerCase(Locale.ROOT);
        if (NEGATIVE.matcher(clean).matches()) {
            throw new BadValueException("must not be negative.");
        }
        return clean;
    }

    private static double scaled(String text, String expected) {
        Matcher amount = amount(text, expected);
        int power = switch (amount.group(2)) {
            case "" -> 0;
            case "k", "thousand" -> 3;
            case "m", "million" -> 6;
            case "b", "g", "bn", "billion" -> 9;
            case "t", "trillion" -> 12;
            default -> throw not(expected);
        };
        return decimal(amount.group(1), expected).scaleByPowerOfTen(power).doubleValue();
    }

    private static Matcher amount(String text, String expected) {
        Matcher amount = AMOUNT.matcher(text);
        if (!amount.matches()) {
            throw not(expected);
        }
        return amount;
    }

    /** A comma before exactly three digits marks thousands; any other single comma is a decimal comma. */
    private static BigDecimal decimal(String digits, String expected) {
        int exponent = digits.contains("e") ? digits.indexOf('e') : digits.length();
        String plain = SEPARATORS.matcher(digits.substring(0, exponent)).replaceAll("");
        if (COMMA_GROUPS.matcher(plain).matches()) {
            plain = plain.replace(",", "");
        } else if (POINT_GROUPS.matcher(plain).matches() && !plain.matches("\\d+\\.\\d+")) {
            plain = plain.replace(".", "");
        }
        try {
            BigDecimal value = new BigDecimal(plain.replace(',', '.') + digits.substring(exponent));
            if (value.doubleValue() > 1e18 || (value.signum() > 0 && value.doubleValue() < 1e-18)) {
                throw new BadValueException("is out of range: the limits are 1e-18 and 1e18.");
            }
            return value;
        } catch (NumberFormatException e) {
            throw not(expected);
        }
    }

    private static double share(String text) {
        String expected = "a share from 0% to 100%. Write it like 90%";
        Matcher amount = amount(clean(text), expected);
        boolean percent = amount.group(2).equals("%");
        double share = decimal(amount.group(1), expected)
                .scaleByPowerOfTen(percent ? -2 : 0)
                .doubleValue();
        if (share > 1 || !(percent || amount.group(2).isEmpty())) {
            throw not(expected);
        }
        return share;
    }

    private static double seconds(String text) {
        String expected = "a duration. Write it like 90s, 1h30m or 20d";
        String clean = clean(text);
        if (clean.matches("0+(\\.0*)?")) {
            return 0;
        }
        Matcher clock = CLOCK.matcher(clean);
        if (clock.matches()) {
            clean = Objects.requireNonNullElse(clock.group(1), "0") + "d" + clock.group(2) + "h" + clock.group(3) + "m"
                    + clock.group(4) + "s";
        }
        double total = 0;
        int end = 0;
        for (Matcher part = DURATION_PART.matcher(clean); part.find(); end = part.end()) {
            total += decimal(part.group(1), expected).doubleValue()
                    * switch (part.group(2)) {
                        case "ms" -> 1e-3;
                        case "s", "sec", "secs", "second", "seconds" -> 1;
                        case "m", "min", "mins", "minute", "minutes" -> Seconds.MINUTE;
                        case "h", "hr", "hrs", "hour", "hours" -> Seconds.HOUR;
                        case "d", "day", "days" -> Seconds.DAY;
                        case "w", "week", "weeks" -> 7 * Seconds.DAY;
                        default -> throw not(expected);
                    };
        }
        if (end == 0 || end < clean.length()) {
            throw clean.matches("[\\d.,]+")
                    ? new BadValueException(
                            "needs a unit, such as " + clean + "s, " + clean + "m, " + clean + "h or " + clean + "d.")
                    : not(expected);
        }
        if (total > MAX_SECONDS) {
            throw new BadValueException("is longer than the limit of 100 years.");
        }
        return total;
    }

    private static double bytes(String text, String expected) {
        Matcher amount = amount(text, expected);
        BigDecimal value = decimal(amount.group(1), expected);
        Matcher unit = SIZE_UNIT.matcher(amount.group(2));
        if (!unit.matches()) {
            if (value.signum() == 0 && amount.group(2).isEmpty()) {
                return 0;
            }
            throw not(expected);
        }
        int power = unit.group(1).isEmpty() ? 0 : "kmgtp".indexOf(unit.group(1)) + 1;
        return value.multiply(BigDecimal.valueOf(unit.group(2).isEmpty() ? 1000 : 1024)
                        .pow(power))
                .doubleValue();
    }

    private static Bandwidth bandwidth(String text) {
        String expected = "a data rate. Write it like 0.6GB/s or 400Gbps";
        String clean = clean(text);
        if (!clean.matches("0|.*(/s|bps)")) {
            throw not(expected);
        }
        boolean bits = text.strip().matches(".*([kKMGT]b/s|[^B]ps|bit/s)");
        return new Bandwidth(bytes(clean.replaceAll("(it)?(/s|ps)$", ""), expected) / (bits ? 8 : 1));
    }

    private static BadValueException not(String expected) {
        return new BadValueException("is not " + expected + ".");
    }
}
