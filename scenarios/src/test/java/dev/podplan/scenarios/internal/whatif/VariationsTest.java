package dev.podplan.scenarios.internal.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.engine.internal.whatif.Sweep;
import dev.podplan.scenarios.internal.input.BadInputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariationsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "8,16, 32                    | 8;16;32",
                "512,1,024                   | 512;1,024",
                "$250,000,$300,000           | $250,000;$300,000",
                "1,000..3,000:1,000          | 1000;2000;3000",
                "$60/hr..$70/hr:5            | $60/hr;$65/hr;$70/hr",
                "1..3 months                 | 1 months;2 months;3 months",
                "4..7                        | 4;5;6;7",
                "4..17:4                     | 4;8;12;16",
                "4..64:x2,100                | 4;8;16;32;64;100",
                "0.1..0.3:0.1                | 0.1;0.2;0.3",
                "30m..2h:30m                 | 30m;60m;90m;120m",
                "1h..2h:20m                  | 1h;1.33333333333h;1.66666666667h;2h",
                "10..30m by 10               | 10m;20m;30m",
                "500..2k:500                 | 500;1000;1500;2000",
                "500B..1T:250B               | 500B;750B;1000B",
                "$200k..$300k:50k            | $200k;$250k;$300k",
                "15m..2h                     | 15m;20m;40m;60m;80m;100m;120m",
                "12d..15d                    | 12d;13d;14d;15d",
                "100 steps..300 steps:100    | 100 steps;200 steps;300 steps",
                "2027-01-30..2027-02-13:1w   | 2027-01-30;2027-02-06;2027-02-13",
                "[2..8, \"a,b\"]             | 2..8;a,b",
                "../a/config.json,llama-2-7b | ../a/config.json;llama-2-7b"
            })
    void spellsOutListsAndRanges(String given, String expected) {
        assertThat(String.join(";", read("key=" + given).values())).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "key               | is not KEY=VALUES",
                "key=              | empty value",
                "key=8,,16         | empty value",
                "key=32..4         | runs backwards",
                "key=4..32:0       | needs a step",
                "key=0..32:x2      | never gets there",
                "key=4..           | is not a range",
                "key=1h..2GB       | do not convert",
                "key=8,abc         | mixes numbers with \"abc\"",
                "key=$250,000      | is ambiguous",
                "key=512,1,152     | is ambiguous",
                "key=100,200B      | 100B,200B",
                "key=8-16          | 8..16",
                "key=1..9999999999 | limit of 10,000 points"
            })
    void refusesWhatItCannotSpellOut(String given, String message) {
        assertThatThrownBy(() -> read(given))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theLimitCountsBothKeys() {
        assertThatThrownBy(() -> Variations.read(List.of("a=1..101", "b=1..100")))
                .hasMessageContaining("10,100 points");
    }

    @Test
    void amountsShareTheFirstUnit() {
        assertThat(read("key=0,30m,2h").amounts()).containsExactly(0.0, 30.0, 120.0);
        assertThat(read("key=p5,p5en").amounts()).isEmpty();
    }

    private static Sweep.Variation read(String assignment) {
        return Variations.read(List.of(assignment)).get(0);
    }

    @Test
    void aCommaThatMayMarkThousandsIsRefused() {
        assertThatThrownBy(() -> Variations.read(List.of("cluster.nodes=1,152")))
                .hasMessageContaining("1152 or [1, 152]");
        assertThat(Variations.read(List.of("cluster.nodes=64,128")).get(0).values())
                .containsExactly("64", "128");
    }
}
