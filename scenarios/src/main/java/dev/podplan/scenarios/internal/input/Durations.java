package dev.podplan.scenarios.internal.input;

import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.units.Seconds;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time, in seconds: {@code 1h30m}, {@code 2 months}, Slurm's {@code 1-12:00:00} or ISO's {@code PT30M}. */
final class Durations {
    /** The month that AWS bills by, so that six months of storage cost six times the monthly price. */
    static final double MONTH = Tariff.HOURS_PER_MONTH * Seconds.HOUR;

    private static final double YEAR = 12 * MONTH;
    private static final String EXPECTED = "a duration. Write it like 90s, 1h30m or 20d";
    private static final Pattern PART =
            Pattern.compile("\\G(?:(?<=\\p{L}{3}), )?\\s*(?:(?<=\\D )and )?" + Decimals.WRITTEN + "\\s*(\\p{L}+)");
    private static final Pattern CLOCK = Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,6}):([0-5]\\d):([0-5]\\d)");
    private static final Pattern ISO = Pattern.compile("p([\\d.,ymwd]*)(?:t([\\d.,hms]+))?");

    private Durations() {}

    static double seconds(String text) {
        String clean = Quantities.clean(text);
        if (clean.matches("0+(\\.0*)?")) {
            return 0;
        }
        String spelled = withUnits(clean);
        List<MatchResult> parts = PART.matcher(spelled).results().toList();
        if (parts.isEmpty() || parts.get(parts.size() - 1).end() < spelled.length()) {
            throw notADuration(clean);
        }
        if (parts.size() == 1 && spelled.equals(clean) && Words.halfWidth(text).matches(".*[\\d\\s]M")) {
            String count = parts.get(0).group(1);
            throw new BadValueException(
                    "is ambiguous: M may mean minutes or months. Write " + count + "min or " + count + " months.");
        }
        double total = 0;
        for (int i = 0; i < parts.size(); i++) {
            // "1 day, 2 hours" is one length, but "5min, 10min" is a list.
            if (parts.get(i).group().startsWith(",") && unit(parts, i) >= unit(parts, i - 1)) {
                throw Quantities.not(EXPECTED);
            }
            total += Quantities.decimal(parts.get(i).group(1), EXPECTED).doubleValue() * unit(parts, i);
        }
        if (total > 100 * YEAR) {
            throw new BadValueException("is longer than the limit of 100 years.");
        }
        return total;
    }

    /** The seconds in a unit, by its name in lower case. The Japanese names follow the English. */
    static OptionalDouble unit(String name) {
        return switch (name) {
            case "ms", "msec", "millisecond", "milliseconds" -> OptionalDouble.of(1e-3);
            case "s", "sec", "secs", "second", "seconds", "\u79d2" -> OptionalDouble.of(1);
            case "m", "min", "mins", "minute", "minutes", "\u5206" -> OptionalDouble.of(Seconds.MINUTE);
            case "h", "hr", "hrs", "hour", "hours", "\u6642\u9593" -> OptionalDouble.of(Seconds.HOUR);
            case "d", "day", "days", "\u65e5\u9593" -> OptionalDouble.of(Seconds.DAY);
            case "w", "wk", "wks", "week", "weeks", "\u9031\u9593" -> OptionalDouble.of(7 * Seconds.DAY);
            case "mo", "mos", "mth", "mths", "month", "months", "\u30f6\u6708", "\u304b\u6708" ->
                OptionalDouble.of(MONTH);
            case "y", "yr", "yrs", "year", "years", "\u5e74\u9593" -> OptionalDouble.of(YEAR);
            default -> OptionalDouble.empty();
        };
    }

    /** Parts run from long to short, so the m of {@code 1y6m} or {@code 1m15d} is a month. */
    private static double unit(List<MatchResult> parts, int at) {
        boolean month = parts.get(at).group(2).equals("m")
                && ((at > 0 && plainUnit(parts.get(at - 1)) == YEAR)
                        || (at + 1 < parts.size() && plainUnit(parts.get(at + 1)) >= Seconds.DAY));
        return month ? MONTH : plainUnit(parts.get(at));
    }

    private static double plainUnit(MatchResult part) {
        return unit(part.group(2)).orElseThrow(() -> Quantities.not(EXPECTED));
    }

    /** Spells out the forms in which a number's place gives its unit. */
    private static String withUnits(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches()) {
            return Objects.requireNonNullElse(clock.group(1), "0") + "d" + clock.group(2) + "h" + clock.group(3) + "m"
                    + clock.group(4) + "s";
        }
        Matcher iso = ISO.matcher(text);
        return iso.matches() ? iso.group(1).replace("m", "mo") + Objects.requireNonNullElse(iso.group(2), "") : text;
    }

    private static BadValueException notADuration(String text) {
        if (text.matches("[\\d.,]+")) {
            return new BadValueException(
                    "needs a unit, such as " + text + "s, " + text + "m, " + text + "h or " + text + "d.");
        }
        return text.matches("\\d+:\\d\\d")
                ? new BadValueException("is ambiguous: it may be hours and minutes, or minutes and seconds. Write "
                        + text.replace(':', 'h') + "m or " + text.replace(':', 'm') + "s.")
                : Quantities.not(EXPECTED);
    }
}
