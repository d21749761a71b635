package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers with units, as people write them. Nothing here is negative. */
public final class Quantities {
    private static final int MAX_LENGTH = 100;
    private static final Pattern AMOUNT = Pattern.compile("\\+?" + Decimals.WRITTEN + "\\s*(.*)");
    private static final Pattern DASHED_RANGE = Pattern.compile("(\\$?[\\d.].*?) ?(?:-|~|to) ?(\\$?[\\d.].*)");
    private static final Pattern NEGATIVE = Pattern.compile("\\$?-\\$?[\\d.].*");
    private static final Pattern SIZE_UNIT = Pattern.compile("([kmgtp]?)(i?)(?:b(?:ytes?)?|(?<=[kmgtp]i))");

    /** {@code 4}, {@code 2.5}, {@code 100B}, {@code 15e12}, {@code 1,024}. */
    public static final Parser<Double> NUMBER =
            text -> scaled(clean(text), "a number. Write it like 512, 1.5M or 100B");

    /** A total in US dollars. */
    public static final Parser<Money> MONEY = Amounts.IN_DOLLARS.total();

    /** {@code 90%} or {@code 0.9}. */
    public static final Parser<Double> SHARE = Quantities::share;

    /** {@code 90s}, {@code 1h30m}, {@code 2 months}, {@code 1-12:00:00}; in seconds. */
    public static final Parser<Double> SECONDS = Durations::seconds;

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
            refuseDashedRange(text, value);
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
                && value.accepts(ends[0] + high.group(2))
                && (!value.accepts(ends[0]) || high.group(2).equals("%"));
        return List.of(value.parse(lends ? ends[0] + high.group(2) : ends[0]), value.parse(ends[1]));
    }

    /** {@code 100..200B} may start at 100 or at 100B, whereas {@code 500..2k} can only start at 500. */
    private static void refuseLoneScale(String low, String high, Parser<?> value) {
        Matcher bare = AMOUNT.matcher(clean(low).replace("$", ""));
        Matcher scaled = AMOUNT.matcher(clean(high).replace("$", ""));
        if (!bare.matches() || !bare.group(2).isEmpty() || !scaled.matches() || !value.accepts(low)) {
            return;
        }
        String scale = scaled.group(2);
        if (scale.isEmpty() || !NUMBER.accepts("1" + scale) || !value.accepts(low + scale)) {
            return;
        }
        double start = NUMBER.parse(bare.group(1));
        if (start > 0 && start <= NUMBER.parse(scaled.group(1))) {
            throw new BadValueException("is ambiguous: the scale may belong to one end or to both."
                    + " Write it on both, like 100B..200B, or use digits only.");
        }
    }

    /** The items of {@code a,b}; a comma inside one number, as in {@code 1,024} or {@code 4,800GiB}, does not split it. */
    public static List<String> items(String text, Parser<?> value) {
        refuseDashedRange(text, value);
        return ValueLists.items(text, value);
    }

    /** {@code 8-16} and {@code 9 to 12s} would otherwise be told only that they are no number. */
    private static void refuseDashedRange(String text, Parser<?> value) {
        Matcher range = DASHED_RANGE.matcher(Words.halfWidth(Words.shortened(text)));
        if (range.matches() && !value.accepts(text) && value.accepts(range.group(2))) {
            throw new BadValueException(
                    "is not one value. Write a range as " + range.group(1) + ".." + range.group(2) + ".");
        }
    }

    /** The text folded, once it is known to be short and not negative. */
    static String clean(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new BadValueException("is too long to be one value.");
        }
        // Folding would turn a raised 9 after 10 into 109.
        if (text.chars().anyMatch(c -> Character.getType(c) == Character.OTHER_NUMBER)) {
            throw new BadValueException("holds a raised digit or a fraction sign. Write it like 1e9 or 0.5.");
        }
        String clean = Words.folded(text);
        if (NEGATIVE.matcher(clean).matches()) {
            throw new BadValueException("must not be negative.");
        }
        return clean;
    }

    static double scaled(String text, String expected) {
        Matcher amount = amount(text, expected);
        int power = switch (amount.group(2)) {
            case "" -> 0;
            case "k", "thousand" -> 3;
            case "m", "mil", "mn", "million" -> 6;
            case "b", "g", "bn", "billion" -> 9;
            case "t", "tn", "trillion" -> 12;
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

    static BigDecimal decimal(String digits, String expected) {
        return Decimals.written(digits, Decimals.LoneComma.THOUSANDS).orElseThrow(() -> not(expected));
    }

    private static double share(String text) {
        String expected = "a share from 0% to 100%. Write it like 90%";
        Matcher amount = amount(clean(text), expected);
        boolean percent = amount.group(2).matches("%|per ?cent|pct");
        double share = decimal(amount.group(1), expected)
                .scaleByPowerOfTen(percent ? -2 : 0)
                .doubleValue();
        if (share > 1 || !(percent || amount.group(2).isEmpty())) {
            throw not(expected);
        }
        return share;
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
        // Only the letter case tells bits from bytes here, and these spellings have lost it.
        String cased = Words.halfWidth(text);
        if (cased.matches(".*([kmgt]b/s|[KMGT]BPS)")) {
            throw new BadValueException("is ambiguous: it may count bits or bytes. Write it like 400Gbps or 50GB/s.");
        }
        boolean bits = cased.matches(".*([kKMGT]b/s|[^B]ps|bit/s)");
        return new Bandwidth(bytes(clean.replaceAll("(it)?(/s|ps)$", ""), expected) / (bits ? 8 : 1));
    }

    static BadValueException not(String expected) {
        return new BadValueException("is not " + expected + ".");
    }
}
