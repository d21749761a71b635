package dev.podplan.engine.internal.units;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Quantities as people read them, the same in every locale. */
public final class Format {
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private Format() {}

    /** For the beginning of a sentence. */
    public static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** A fixed number of decimals, with thousands separators: {@code 12,345.60}. */
    public static String fixed(double value, int decimals) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        return grouped(BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .toPlainString());
    }

    public static String count(double value) {
        return fixed(value, 0);
    }

    /** A count and its noun: {@code 1 node}, {@code 16 nodes}. */
    public static String count(long value, String noun) {
        return count((double) value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** Three significant digits, but never fewer than the whole part. */
    public static String number(double value) {
        return Math.abs(value) >= 100 || !Double.isFinite(value) ? count(value) : significant(value, 3);
    }

    /** No separators and no exponent, for text that is read back. */
    public static String significant(double value, int digits) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        return BigDecimal.valueOf(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Text that reads back as exactly this value. */
    public static String exact(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    /**
     * A number as JSON and CSV both give it: whole numbers in full, and nothing for what is not finite. Twelve digits
     * hold the cents of ten billion dollars, without the noise in a double's last digits.
     */
    public static Optional<String> figure(double value) {
        return Double.isFinite(value)
                ? Optional.of(value == Math.rint(value) ? exact(value) : significant(value, 12))
                : Optional.empty();
    }

    /** {@code 70.6B}, {@code 15T}. */
    public static String compact(double value) {
        int power = 0;
        while (power < 4 && Math.abs(value) / Math.pow(1000, power) >= 999.5) {
            power++;
        }
        return number(value / Math.pow(1000, power))
                + List.of("", "k", "M", "B", "T").get(power);
    }

    /** Whole dollars. */
    public static String dollars(double usd) {
        return (usd <= -0.5 ? "-$" : "$") + count(Math.abs(usd));
    }

    /** An estimate in whole dollars, to three significant digits: {@code $428,000}. */
    public static String about(double usd) {
        return dollars(Double.parseDouble(significant(usd, 3)));
    }

    /** {@code $250k}. */
    public static String compactDollars(double usd) {
        return (usd < 0 ? "-$" : "$") + compact(Math.abs(usd));
    }

    /** Dollars and cents, for rates and quoted fees. */
    public static String cents(double usd) {
        return (usd <= -0.005 ? "-$" : "$") + fixed(Math.abs(usd), 2);
    }

    /** A price per unit: cents, and up to three more decimals where it has them. */
    public static String rate(double usd) {
        return "$" + fixed(usd, 5).replaceFirst("0{1,3}$", "");
    }

    /** Never rounds up to 100% or down to 0% what is neither. */
    public static String percent(double share) {
        if (share > 0.999 && share < 1) {
            return ">99.9%";
        }
        if (share > 0 && share < 0.001) {
            return "<0.1%";
        }
        double percent = share * 100;
        boolean nearAnEnd = (percent != 0 && Math.abs(percent) < 10) || (percent > 99 && percent < 100);
        return fixed(percent, nearAnEnd ? 1 : 0) + "%";
    }

    /** In the unit that suits it: {@code 12.3 s}, {@code 45 min}, {@code 28.1 h}, {@code 14.2 days}. */
    public static String duration(double seconds) {
        double size = Math.abs(seconds);
        if (size < 3 * Seconds.MINUTE) {
            return number(seconds) + " s";
        }
        if (size < 2 * Seconds.HOUR) {
            return number(seconds / Seconds.MINUTE) + " min";
        }
        return size < 2 * Seconds.DAY ? number(seconds / Seconds.HOUR) + " h" : number(seconds / Seconds.DAY) + " days";
    }

    /** A number of hours, as {@link #duration} shows it. */
    public static String hours(double hours) {
        return duration(hours * Seconds.HOUR);
    }

    public static String size(DataSize size) {
        if (size.gb() >= 999.5) {
            return number(size.gb() / 1000) + " TB";
        }
        return size.gb() >= 0.9995 ? number(size.gb()) + " GB" : number(size.gb() * 1000) + " MB";
    }

    /** {@code 2027-01-11 11:30 UTC}. */
    public static String utc(Instant instant) {
        return local(instant, ZoneOffset.UTC) + " UTC";
    }

    /** Without the zone's name, for a table that gives it once. */
    public static String local(Instant instant, ZoneId zone) {
        return MINUTE.format(instant.atZone(zone));
    }

    /** In the zone, followed by UTC where that differs. */
    public static String instant(Instant instant, ZoneId zone) {
        ZonedDateTime local = instant.atZone(zone);
        return local.getOffset().equals(ZoneOffset.UTC)
                ? utc(instant)
                : MINUTE.format(local) + " " + zone.getId() + " (" + utc(instant) + ")";
    }

    /** {@code a, b and c}. */
    public static String list(List<String> items) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
    }

    /** The word that stands for a constant in scenarios and results: {@code TRAINING_PLAN} is {@code training-plan}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String grouped(String plain) {
        StringBuilder text = new StringBuilder(plain);
        int first = plain.startsWith("-") ? 1 : 0;
        int point = plain.indexOf('.');
        for (int at = (point < 0 ? plain.length() : point) - 3; at > first; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    /** A file system's size as AWS names it and scenarios read it: 4800 GiB is {@code 4.8TiB}. */
    public static String capacity(double gib) {
        return exact(gib / 1000) + "TiB";
    }
}
