package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.simulation.WeeklyHours;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Words;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads weekly hours such as {@code Mon-Fri 09:00-18:00} or {@code weekdays 9am-5pm JST}. */
final class Weeks {
    private static final String TIME =
            "(?:\\d\\d?(?:[:.]?\\d\\d)?(?::00)?(?:" + Dates.HALF_OF_DAY + ")?|noon|midnight)";
    private static final Pattern HOURS =
            Pattern.compile("(?<before>\\D*?)(?:from )?(?<from>" + TIME + ")-(?<until>" + TIME + ")(?<after>.*)");
    private static final Pattern ZONE = Pattern.compile("(?:^| )\\(?(" + Dates.ZONE_SUFFIX + ")\\)?$");
    private static final Pattern RANGE_MARK = Pattern.compile("\\s*(?:-|~|\\.\\.|\\b(?:to|through|thru|until)\\b)\\s*");
    /** An hour of a twelve-hour clock without am or pm. A leading zero shows a 24-hour clock. */
    private static final Pattern EITHER_HALF = Pattern.compile("(?:[1-9]|1[0-2])(?:[:.]?\\d\\d)?(?::00)?");
    /** No working day starts before this, so {@code 1-5} may well mean the afternoon. */
    private static final int EARLIEST_MORNING = 6;

    private static final Parser<Set<DayOfWeek>> DAYS = Weeks::days;

    private record Span(LocalTime from, LocalTime until) {
        /** From one minute to a whole day. */
        long minutes() {
            return Math.floorMod(Duration.between(from, until).toMinutes() - 1, 24 * 60L) + 1;
        }
    }

    private Weeks() {}

    static Parser<WeeklyHours> in(ZoneId usual, Instant start) {
        return text -> {
            String clean = text.length() > 100 ? "" : Words.folded(text).replaceFirst("^(24[/x]7|always)$", "0-24");
            Matcher parts = HOURS.matcher(RANGE_MARK.matcher(clean).replaceAll("-"));
            if (!parts.matches()) {
                throw notHours();
            }
            String after = parts.group("after");
            Matcher last = ZONE.matcher(after);
            boolean zoned = last.find() && !DAYS.accepts(last.group(1));
            Span span = span(parts.group("from"), parts.group("until"));
            return WeeklyHours.of(
                    days(parts.group("before") + " " + (zoned ? after.substring(0, last.start()) : after)),
                    span.from(),
                    span.until(),
                    zoned ? Dates.ZONE.parse(last.group(1)) : usual,
                    start);
        };
    }

    /**
     * An hour that may be in either half of the day is read so that the span is shortest: {@code 9-5} ends at 17:00, and
     * {@code 1-5pm} starts at 13:00. After a start that only a 24-hour clock has, as in {@code 22-6}, the end is as written.
     */
    private static Span span(String from, String until) {
        boolean openStart = EITHER_HALF.matcher(from).matches();
        boolean openEnd = EITHER_HALF.matcher(until).matches();
        if (openStart && openEnd && time(from).getHour() < EARLIEST_MORNING) {
            throw new BadValueException("is ambiguous: it may start at night or in the afternoon. Write am and pm, or"
                    + " the 24-hour clock, like 13:00-17:00.");
        }
        boolean allHours = !from.matches(".*[a-z].*")
                && (time(from).getHour() == 0 || time(from).getHour() > 12);
        return readings(from, openStart && until.matches(".*[a-z].*"))
                .flatMap(opens -> readings(until, openEnd && !allHours).map(closes -> new Span(opens, closes)))
                .min(Comparator.comparingLong(Span::minutes))
                .orElseThrow();
    }

    private static Stream<LocalTime> readings(String text, boolean eitherHalf) {
        LocalTime time = time(text);
        return eitherHalf ? Stream.of(time, time.plusHours(12)) : Stream.of(time);
    }

    private static LocalTime time(String text) {
        return Dates.timeOfDay(text.replace("midnight", "0")
                        .replaceFirst("^(\\d\\d?)\\.?(\\d\\d)(?![\\d:])", "$1:$2")
                        .replaceFirst("^24", "0"))
                .orElseThrow(Weeks::notHours);
    }

    private static Set<DayOfWeek> days(String text) {
        String runs = text.replaceAll("daily|every ?day", "mon-sun")
                .replaceAll("(week|work|business) ?days?", "mon-fri")
                .replaceAll("weekends?", "sat-sun")
                .replace(".", "")
                .replaceAll("[,/&:\\s]+|\\b(and|on)\\b", " ")
                .strip();
        if (runs.isEmpty()) {
            return EnumSet.allOf(DayOfWeek.class);
        }
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String run : runs.split(" +", -1)) {
            String[] ends = run.split("-", 2);
            DayOfWeek last = day(ends[ends.length - 1]);
            for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    /** By any beginning of its name that no other day has. */
    private static DayOfWeek day(String text) {
        String name = text.replaceFirst("(?<=day|wed)s$", "").toUpperCase(Locale.ROOT);
        List<DayOfWeek> days = Arrays.stream(DayOfWeek.values())
                .filter(day -> day.name().startsWith(name))
                .toList();
        if (days.size() != 1) {
            throw notHours();
        }
        return days.get(0);
    }

    private static BadValueException notHours() {
        return new BadValueException("is not a set of weekly hours. Write it like Mon-Fri 09:00-18:00.");
    }
}
