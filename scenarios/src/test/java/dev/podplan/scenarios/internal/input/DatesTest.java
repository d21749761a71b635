package dev.podplan.scenarios.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    private static final ZoneId TOKYO = ZoneId.of("Asia/Tokyo");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uuuu-MM-dd'T'HH:mmXXX",
                "uuuu-MM-dd HH:mm:ss.SSSxx",
                "uuuu/M/d H:mm",
                "MMM d, uuuu h:mm a",
                "d MMMM uuuu 'at' HH:mm"
            })
    void readsBackWhatTheJdkWrites(String pattern) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.US);
        new SplittableRandom(4).longs(100, 0, 60_000_000).forEach(minutes -> {
            Instant instant = Instant.ofEpochSecond(60 * minutes);
            assertThat(Dates.instant(TOKYO).parse(format.format(instant.atZone(TOKYO))))
                    .isEqualTo(instant);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"20270921", "21.09.2027", "9/21/2027", "Sept 21st, 2027", "2027\u5e749\u670821\u65e5"})
    void aBareDateStartsAndEndsInTheZone(String text) {
        assertThat(Dates.instant(TOKYO).parse(text)).isEqualTo("2027-09-20T15:00:00Z");
        assertThat(Dates.endOf(TOKYO).parse(text)).isEqualTo("2027-09-21T15:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "01/02/2027,ambiguous",
        "2027-02-30,not a date",
        "2027-01-11 13:00 am,not a date",
        "2027-01-11T11:30+25,not a date",
        "2027-01-11 09:00 XYZ,not a date",
        "2027-01-11 09:00 IST,Asia/Kolkata",
        "2027-07-11 09:00 PST,is on PDT that day",
        "'Tue, 11 Jan 2027',not a date",
        "1/2/27,not a date"
    })
    void refusesRatherThanGuesses(String text, String message) {
        assertThatThrownBy(() -> Dates.instant(TOKYO).parse(text))
                .isInstanceOf(BadValueException.class)
                .hasMessageContaining(message);
    }

    @Test
    void findsAZoneInAnyCase() {
        assertThat(Dates.ZONE.parse("america/new york")).isEqualTo(ZoneId.of("America/New_York"));
    }

    @ParameterizedTest
    @CsvSource({
        "JST,Asia/Tokyo",
        "pst,America/Los_Angeles",
        "EDT,America/New_York",
        "CET,CET",
        "tokyo,Asia/Tokyo",
        "utc+5:30,UTC+05:30",
        "Etc/GMT+9,Etc/GMT+9",
        "Singapore,Singapore"
    })
    void findsAZoneByAnyOfItsNames(String text, String id) {
        assertThat(Dates.ZONE.parse(text)).isEqualTo(ZoneId.of(id));
    }

    @Test
    void namesTheChoicesOfAnAmbiguousZone() {
        assertThatThrownBy(() -> Dates.ZONE.parse("CST")).hasMessageContaining("America/Chicago or Asia/Shanghai");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2027-01-11 09:00 JST             | 2027-01-11T00:00:00Z",
                "2027-01-11 9am PST               | 2027-01-11T17:00:00Z",
                "2027-07-11 9:00 a.m. PT          | 2027-07-11T16:00:00Z",
                "2027-07-11 09:00 (CEST)          | 2027-07-11T07:00:00Z",
                "2027-01-11 09:00 America/Denver  | 2027-01-11T16:00:00Z",
                "2027-01-11 13:00 pm GMT+1        | 2027-01-11T12:00:00Z",
                "2027-01-11 0:30 am UTC           | 2027-01-11T00:30:00Z",
                "Mon, 11 Jan 2027 09:00:00 -0500  | 2027-01-11T14:00:00Z",
                "Monday 11th of January 2027 noon | 2027-01-11T03:00:00Z",
                "2027. 1. 11. 9:00amGMT           | 2027-01-11T09:00:00Z",
                "2027-01-11 AoE                   | 2027-01-12T12:00:00Z",
                "20270111                         | 2027-01-11T15:00:00Z",
                "2000h                            | 2027-03-25T08:00:00Z",
                "1-12:00:00                       | 2027-01-02T12:00:00Z",
                "1 year                           | 2028-01-01T00:00:00Z"
            })
    void aDeadlineIsAnInstantADayOrADuration(String text, String instant) {
        assertThat(Dates.deadline(TOKYO, Instant.parse("2027-01-01T00:00:00Z")).parse(text))
                .isEqualTo(instant);
    }
}
