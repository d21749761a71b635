package dev.podplan.scenarios.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.engine.internal.simulation.WeeklyHours;
import dev.podplan.scenarios.internal.input.Parser;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WeeksTest {
    private static final Instant START = Instant.parse("2027-01-11T00:00:00Z");
    private static final Parser<WeeklyHours> HOURS = Weeks.in(ZoneOffset.UTC, START);

    @ParameterizedTest
    @CsvSource({
        "9-5,09:00,17:00",
        "9am-5pm,09:00,17:00",
        "9 a.m. to 5 p.m.,09:00,17:00",
        "9:30-5:30,09:30,17:30",
        "0900-1700,09:00,17:00",
        "9.30\u201317.30,09:30,17:30",
        "9-12,09:00,12:00",
        "12-8,12:00,20:00",
        "9-9,09:00,21:00",
        "1-5pm,13:00,17:00",
        "9-5pm,09:00,17:00",
        "10pm-6,22:00,06:00",
        "22-6,22:00,06:00",
        "18-9,18:00,09:00",
        "22:00-06:00,22:00,06:00",
        "09:00-05:00,09:00,05:00",
        "0-24,00:00,00:00",
        "0-12,00:00,12:00",
        "noon-midnight,12:00,00:00",
        "9..18,09:00,18:00"
    })
    void readsHoursAsPeopleMeanThem(String hours, LocalTime from, LocalTime until) {
        assertThat(HOURS.parse("Mon-Fri " + hours).edges()).isEqualTo(weekdays(from, until, ZoneOffset.UTC));
    }

    @ParameterizedTest
    @CsvSource({
        "weekdays 9-5,UTC",
        "M-F: 9-5,UTC",
        "Monday to Friday from 9 to 5,UTC",
        "9-5 Mon-Fri,UTC",
        "9-5 weekdays,UTC",
        "'Mon, Tue & Wed-Fri 9-5',UTC",
        "Mon-Fri 9-5 JST,Asia/Tokyo",
        "9am-5pm Mon-Fri (PT),America/Los_Angeles",
        "Mon-Fri 9-17 America/Denver,America/Denver",
        "Mon-Fri 9-5 UTC-5,-05:00"
    })
    void readsDaysAndAZone(String text, ZoneId zone) {
        assertThat(HOURS.parse(text).edges()).isEqualTo(weekdays(LocalTime.of(9, 0), LocalTime.of(17, 0), zone));
    }

    @ParameterizedTest
    @CsvSource({
        "Mon-Fri 1-5,ambiguous",
        "Mon-Fri 9-5 IST,Asia/Kolkata",
        "T-F 9-5,weekly hours",
        "Mon-Fri 9-25,weekly hours",
        "Mon-Fri,weekly hours",
        "Mon-Fri 9-12 13-17,weekly hours"
    })
    void refusesRatherThanGuesses(String text, String message) {
        assertThatThrownBy(() -> HOURS.parse(text)).hasMessageContaining(message);
    }

    private static double[] weekdays(LocalTime from, LocalTime until, ZoneId zone) {
        return WeeklyHours.of(EnumSet.range(DayOfWeek.MONDAY, DayOfWeek.FRIDAY), from, until, zone, START)
                .edges();
    }
}
