package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.simulation.WeeklyHours;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Parser;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads weekly hours such as {@code Mon-Fri 09:00-18:00}. */
final class Weeks {
    private static final Pattern HOURS =
            Pattern.compile("(.*?)\\s*(\\d{1,2})(?::(\\d\\d))?\\s*-\\s*(\\d{1,2})(?::(\\d\\d))?");

    private Weeks() {}

    static Parser<WeeklyHours> in(ZoneId zone, Instant start) {
        return text -> {
            Matcher parts = HOURS.matcher(
                    text.length() > 100
                            ? ""
                            : text.strip()
                                    .toUpperCase(Locale.ROOT)
                                    .replace('\u2013', '-')
                                    .replace("..", "-"));
            if (!parts.matches()) {
                throw notHours();
            }
            return WeeklyHours.of(
                    days(parts.group(1)),
                    time(parts.group(2), parts.group(3)),
                    time(parts.group(4), parts.group(5)),
                    zone,
                    start);
        };
    }

    private static Set<DayOfWeek> days(String text) {
        if (text.isEmpty() || text.equals("DAILY")) {
            return EnumSet.allOf(DayOfWeek.class);
        }
        Set<DayOfWeek> days = EnumSet.noneOf(DayOfWeek.class);
        for (String run : text.split(",", -1)) {
            String[] ends = run.split("-", 2);
            DayOfWeek last = day(ends[ends.length - 1]);
            for (DayOfWeek day = day(ends[0]); day != last; day = day.plus(1)) {
                days.add(day);
            }
            days.add(last);
        }
        return days;
    }

    private static DayOfWeek day(String text) {
        return Arrays.stream(DayOfWeek.values())
                .filter(day -> text.strip().length() >= 2 && day.name().startsWith(text.strip()))
                .findFirst()
                .orElseThrow(Weeks::notHours);
    }

    private static LocalTime time(String hour, @Nullable String minute) {
        int hours = Integer.parseInt(hour);
        int minutes = minute == null ? 0 : Integer.parseInt(minute);
        if (hours > 24 || minutes > 59) {
            throw notHours();
        }
        return LocalTime.of(hours % 24, minutes);
    }

    private static BadValueException notHours() {
        return new BadValueException("is not a set of weekly hours. Write it like Mon-Fri 09:00-18:00.");
    }
}
