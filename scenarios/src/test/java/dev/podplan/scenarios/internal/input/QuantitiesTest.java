package dev.podplan.scenarios.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.units.Bandwidth;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "100B|1e11",
                "1.5 million|1.5e6",
                "15E12|15e12",
                "1,024|1024",
                "1,5|1.5",
                "0,125|0.125",
                "1.234.567,5|1234567.5",
                "1 000 000|1e6",
                "1_000|1000",
                "1'000|1000",
                "\uff11\uff12|12",
                ".5|0.5",
                "1,000e3|1e6"
            })
    void readsNumbersAsPeopleWriteThem(String text, double value) {
        assertThat(Quantities.NUMBER.parse(text)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-1",
                "NaN",
                "Infinity",
                "1e999",
                "0x10",
                "1,2,3",
                "1.2.3",
                "12 34",
                "10\u2079",
                "1\u00bd",
                "4 nodes"
            })
    void refusesWhatIsNoNumber(String text) {
        assertThatThrownBy(() -> Quantities.NUMBER.parse(text)).isInstanceOf(BadValueException.class);
    }

    @Test
    void readsBackWhatTheJdkWritesInManyLocales() {
        SplittableRandom random = new SplittableRandom(3);
        for (Locale locale : List.of(Locale.US, Locale.GERMANY, Locale.FRANCE, Locale.forLanguageTag("de-CH"))) {
            for (int i = 0; i < 200; i++) {
                double usd = Math.round(Math.pow(10, random.nextDouble(11))) / 100.0;
                String text = String.format(locale, "$%,.2f", usd);
                assertThat(Quantities.MONEY.parse(text).usd()).as(text).isEqualTo(usd);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"0|0", "90s|90", "1h30m|5400", "20 Days|1728000", "1-12:00:00|129600", "1,5h|5400", "250ms|0.25"})
    void readsDurations(String text, double seconds) {
        assertThat(Quantities.SECONDS.parse(text)).isEqualTo(seconds);
    }

    @Test
    void tellsUnitsApart() {
        assertThat(Quantities.SIZE.parse("80GiB").bytes()).isEqualTo(80.0 * 1024 * 1024 * 1024);
        assertThat(Quantities.SIZE.parse("850 gb").bytes()).isEqualTo(850e9);
        assertThat(Stream.of("3200Gbps", "3200 Gb/s", "3200Gbit/s", "400GB/s", "400GBps")
                        .map(Quantities.BANDWIDTH::parse))
                .containsOnly(new Bandwidth(400e9));
        assertThat(Quantities.SHARE.parse("90 %")).isEqualTo(0.9);
    }

    @Test
    void saysWhatIsAmbiguous() {
        assertThatThrownBy(() -> Quantities.SECONDS.parse("30")).hasMessageContaining("needs a unit");
        assertThatThrownBy(() -> Quantities.integer(1, 5000).parse("1.024")).hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> Quantities.SHARE.parse("90")).hasMessageContaining("like 90%");
    }

    @Test
    void readsRangesAndLists() {
        assertThat(Quantities.ends("9..12s", Quantities.SECONDS)).containsExactly(9.0, 12.0);
        assertThat(Quantities.ends("0.5..90%", Quantities.SHARE)).containsExactly(0.005, 0.9);
        assertThatThrownBy(() -> Quantities.uncertain(Quantities.NUMBER).parse("8..2"))
                .hasMessageContaining("backwards");
        assertThat(Quantities.items("16,128", Quantities.NUMBER)).containsExactly("16", "128");
        assertThat(Quantities.items("1,024", Quantities.NUMBER)).containsExactly("1,024");
    }

    @Test
    void refusesARangeWhoseScaleMayBelongToBothEnds() {
        assertThatThrownBy(() -> Quantities.ends("100..200B", Quantities.NUMBER))
                .hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> Quantities.ends("$100..$200k", Quantities.MONEY))
                .hasMessageContaining("ambiguous");
        assertThat(Quantities.ends("100B..200B", Quantities.NUMBER)).containsExactly(100e9, 200e9);
        assertThat(Quantities.ends("500..2k", Quantities.NUMBER)).containsExactly(500.0, 2000.0);
        assertThat(Quantities.ends("0..2k", Quantities.NUMBER)).containsExactly(0.0, 2000.0);
        assertThat(Quantities.ends("10..60m", Quantities.SECONDS)).containsExactly(600.0, 3600.0);
    }

    @Test
    void refusesAListThatMayBeOneNumber() {
        assertThatThrownBy(() -> Quantities.items("1,152", Quantities.NUMBER)).hasMessageContaining("1152 or [1, 152]");
        assertThat(Quantities.items("1,152", Quantities.integer(1, 512))).containsExactly("1", "152");
        assertThat(Quantities.items("1, 152", Quantities.NUMBER)).containsExactly("1", "152");
        assertThat(Quantities.items("64,128", Quantities.NUMBER)).containsExactly("64", "128");
        assertThat(Quantities.items("4,8,16", Quantities.NUMBER)).containsExactly("4", "8", "16");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "6m|0.1",
                "6 MIN|0.1",
                "1H30M|1.5",
                "30M0S|0.5",
                "PT30M|0.5",
                "P6M|4380",
                "P1DT6M|24.1",
                "2 months|1460",
                "1 year|8760",
                "1y6m|13140",
                "1M15D|1090",
                "1 hour and 30 minutes|1.5",
                "1 day, 2 hours|26"
            })
    void tellsMonthsFromMinutes(String text, double hours) {
        assertThat(Quantities.SECONDS.parse(text)).isCloseTo(hours * 3600, within(1e-6));
    }

    @Test
    void namesBothReadingsOfAUnit() {
        assertThatThrownBy(() -> Quantities.SECONDS.parse("6M")).hasMessageContaining("6min or 6 months");
        assertThatThrownBy(() -> Quantities.ends("1..2 M", Quantities.SECONDS)).hasMessageContaining("ambiguous");
        assertThatThrownBy(() -> Quantities.SECONDS.parse("1:30")).hasMessageContaining("1h30m or 1m30s");
        assertThatThrownBy(() -> Quantities.BANDWIDTH.parse("400gb/s")).hasMessageContaining("bits or bytes");
        assertThatThrownBy(() -> Quantities.MONEY.parse("$250.000")).hasMessageContaining("$250000 or $250.00");
        assertThatThrownBy(() -> Quantities.ends("9-12s", Quantities.SECONDS)).hasMessageContaining("9..12s");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "66",
                "66.000",
                "$66/hr",
                "$66 per hour",
                "66 USD/h",
                "$66 an hour",
                "$66 hourly",
                "$66/node-hour",
                "$66 per instance per hour",
                "$66 / node / hr",
                "$1,584/day",
                "$48,180 a month",
                "$1.10/min"
            })
    void convertsAPriceToTheHour(String text) {
        assertThat(Amounts.IN_DOLLARS.perHour().parse(text).usd()).isCloseTo(66, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"0.60", "$0.60/GB-month", "$0.60/GB-Mo", "$0.60 per GiB per month", "$0.6/GB", "$7.20/GB/yr"})
    void convertsAStoragePriceToTheMonth(String text) {
        assertThat(Amounts.IN_DOLLARS.perGbMonth().parse(text).usd()).isCloseTo(0.6, within(1e-9));
    }

    @Test
    void neverIgnoresAUnitThatDoesNotFit() {
        assertThatThrownBy(() -> Amounts.IN_DOLLARS.perHour().parse("$8/GPU-hr"))
                .hasMessageContaining("per GPU");
        assertThatThrownBy(() -> Quantities.MONEY.parse("$500/hr")).hasMessageContaining("a total belongs here");
        assertThat(List.of("$66/GB-month", "$66/m", "$66/hr/day", "$66/", "$66/2h", "66 EUR/hr"))
                .noneMatch(Amounts.IN_DOLLARS.perHour()::accepts);
        assertThat(List.of("$600/month", "$600/TB-month", "$0.6/hr", "$0.6/GB/node"))
                .noneMatch(Amounts.IN_DOLLARS.perGbMonth()::accepts);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "512,1,024|512;1,024", "128,256,1,024,2,048|128;256;1,024;2,048", "1,024, 2,048|1,024;2,048",
                "2,8,128|2;8;128", "1,2,128|1;2;128", "8\u300116|8;16"
            })
    void keepsThousandsTogetherInAList(String text, String items) {
        assertThat(String.join(";", Quantities.items(text, Quantities.integer(1, 4096))))
                .isEqualTo(items);
    }

    @Test
    void refusesAListThatReadsTwoWays() {
        assertThatThrownBy(() -> Quantities.items("512,1,152", Quantities.NUMBER))
                .hasMessageContaining("1152 or [1, 152]");
        assertThatThrownBy(() -> Quantities.items("15,30m", Quantities.SECONDS)).hasMessageContaining("15m,30m");
        assertThat(List.of("2h,30m", "5min, 10min")).noneMatch(Quantities.SECONDS::accepts);
        assertThat(Quantities.items("1,5h", Quantities.SECONDS)).containsExactly("1,5h");
        assertThat(Quantities.items("4,800GiB", Quantities.SIZE)).containsExactly("4,800GiB");
    }
}
