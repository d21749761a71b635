package dev.podplan.scenarios.internal.input;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and instants as people and programs write them. A spelling that could mean two days is refused. */
public final class Dates {
    private static final Pattern TIME = Pattern.compile(
            "(.+?)(?:,? at |,? |t)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)? ?([ap]m)? ?(?:utc|gmt)?? ?(z|utc|gmt|[+-]\\d\\d(?::?\\d\\d)?)?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4})");
    private static final List<String> DAY_PATTERNS =
            List.of("uuuu M d", "uuuuMMdd", "d MMM uuuu", "d MMMM uuuu", "MMM d uuuu", "MMMM d uuuu");

    public static final Parser<LocalDate> DATE = text -> day(Quantities.clean(text));

    public static final Parser<ZoneId> ZONE = text -> {
        String name = text.strip();
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name.replace(' ', '_')::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() ->
                            new BadValueException("is not a time zone. Write it like UTC, Asia/Tokyo or +09:00.")));
        }
    };

    private Dates() {}

    /** An instant; without an offset it is in the zone, and without a time it is the start of the day. */
    public static Parser<Instant> instant(ZoneId zone) {
        return text -> instant(text, zone, 0);
    }

    /** As {@link #instant(ZoneId)}, but a date means the end of that day. */
    public static Parser<Instant> endOf(ZoneId zone) {
        return text -> instant(text, zone, 1);
    }

    private static Instant instant(String text, ZoneId zone, int daysAfterABareDate) {
        String clean = Quantities.clean(text);
        Matcher time = TIME.matcher(clean);
        if (!time.matches()) {
            return day(clean).plusDays(daysAfterABareDate).atStartOfDay(zone).toInstant();
        }
        try {
            int hour = Integer.parseInt(time.group(2));
            if (hour > 12 && "am".equals(time.group(5))) {
                throw notADate();
            }
            if (time.group(5) != null && hour <= 12) {
                hour = hour % 12 + (time.group(5).equals("pm") ? 12 : 0);
            }
            String offset = time.group(6);
            return day(time.group(1))
                    .atTime(
                            hour,
                            Integer.parseInt(time.group(3)),
                            time.group(4) == null ? 0 : Integer.parseInt(time.group(4)))
                    .atZone(offset == null ? zone : ZoneId.of(offset.toUpperCase(Locale.ROOT)))
                    .toInstant();
        } catch (DateTimeException e) {
            throw notADate();
        }
    }

    private static LocalDate day(String text) {
        String fields = text.replaceAll("(?<=\\d)(st|nd|rd|th)\\b", "")
                .replaceAll("\\bsept\\b", "sep")
                .replaceAll("[-/.,  \u5e74\u6708\u65e5]+", " ")
                .strip();
        Matcher yearLast = YEAR_LAST.matcher(text);
        if (yearLast.matches()) {
            int first = Integer.parseInt(yearLast.group(1));
            int second = Integer.parseInt(yearLast.group(2));
            if (first != second && Math.max(first, second) <= 12) {
                throw new BadValueException(
                        "is ambiguous: the day or the month may come first. Write it like 2027-01-31.");
            }
            fields = yearLast.group(3) + " " + Math.min(first, second) + " " + Math.max(first, second);
        }
        for (String pattern : DAY_PATTERNS) {
            DateTimeFormatter format = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
            try {
                LocalDate day = LocalDate.parse(fields, format);
                if (day.getYear() >= 1970 && day.getYear() <= 2200) {
                    return day;
                }
            } catch (DateTimeParseException e) {
                // Another spelling may fit.
            }
        }
        throw notADate();
    }

    private static BadValueException notADate() {
        return new BadValueException("is not a date. Write it like 2027-01-11 or 2027-01-11T11:30Z.");
    }
}
