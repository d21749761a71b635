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
}
