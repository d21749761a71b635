package dev.podplan.engine.internal.units;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatTest {
    @Test
    void fixedAgreesWithTheJdk() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 2000; i++) {
            double value = (random.nextBoolean() ? 1 : -1) * Math.pow(10, random.nextDouble(0, 13));
            int decimals = random.nextInt(3);
            assertThat(Format.fixed(value, decimals))
                    .isEqualTo(String.format(Locale.US, "%,." + decimals + "f", value));
            assertThat(Double.parseDouble(Format.exact(value))).isEqualTo(value);
        }
    }

    @ParameterizedTest
    @CsvSource({"0,0", "999,999", "999.6,1k", "999999,1M", "70.55e9,70.6B", "15e12,15T", "-2500,-2.5k"})
    void compactMovesToTheNextSuffixWhenItRoundsUp(double value, String text) {
        assertThat(Format.compact(value)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource({"0,0%", "1,100%", "0.99996,>99.9%", "0.996,99.6%", "0.0004,<0.1%", "0.042,4.2%", "0.9,90%"})
    void percentNeverClaimsCertainty(double share, String text) {
        assertThat(Format.percent(share)).isEqualTo(text);
    }

    @Test
    void moneyHasNoNegativeZero() {
        assertThat(List.of(Format.dollars(-0.4), Format.dollars(-1234.5), Format.cents(-0.004), Format.cents(66.048)))
                .containsExactly("$0", "-$1,235", "$0.00", "$66.05");
    }

    @Test
    void durationsAndSizesTakeTheUnitThatSuits() {
        assertThat(DoubleStream.of(12.34, 2700, 101_160, 1_226_880).mapToObj(Format::duration))
                .containsExactly("12.3 s", "45 min", "28.1 h", "14.2 days");
        assertThat(DoubleStream.of(0.25, 850, 999.9)
                        .mapToObj(gb -> new DataSize(gb * DataSize.GB))
                        .map(Format::size))
                .containsExactly("250 MB", "850 GB", "1 TB");
    }

    @Test
    void anInstantIsGivenInTheZoneAndInUtc() {
        assertThat(Format.instant(Instant.parse("2027-01-11T20:30:00Z"), ZoneId.of("Asia/Tokyo")))
                .isEqualTo("2027-01-12 05:30 Asia/Tokyo (2027-01-11 20:30 UTC)");
    }
}
