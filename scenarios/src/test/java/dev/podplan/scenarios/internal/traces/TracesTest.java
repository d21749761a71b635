package dev.podplan.scenarios.internal.traces;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.traces.SpotTrace.Change;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TracesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2h\n1h\n\n3h\n",
                "time\n1 Jan 2026 00:00\n1 Jan 2026 01:00\n1 Jan 2026 02:00\n",
                "node,Hours\na,1\nb,2\nc,3\n",
                "Faults\n\ntimestamp;node\n2026-01-01T09:00+09:00;a\n2026-01-01 01:00;b\n2026-01-01T02:00:00Z;c\n",
                """
                [{"event_time": 0.125, "event_type": "fault_start"}, {"event_time": 0.1, "event_type": "fault_end"},
                 {"event_time": 0.04166666666666667, "event_type": "fault_start"},
                 {"event_time": 0.08333333333333333, "event_type": "fault_start"}]"""
            })
    void readsFaultTimes(String text) throws IOException {
        FaultTrace trace = FaultTraces.read(file(text));
        assertThat(trace.startSeconds()).containsExactly(new double[] {3600, 7200, 10_800}, within(1e-6));
        assertThat(trace.lengthSeconds()).isEqualTo(10_800);
    }

    @ParameterizedTest
    @CsvSource({"'1h\n12', trace:2", "'[]', holds no faults", "'a,b\n1,2', is not a fault trace"})
    void refusesFaultsThatCannotBeTimed(String text, String cause) {
        assertThatThrownBy(() -> FaultTraces.read(file(text))).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"metadata\": {\"gap_seconds\": 600}, \"data\": [2, 2, 1]}",
                "time_utc,a-1,b-1\n2025-10-04T00:10:00Z,9,2\n2025-10-04T00:20:00Z,9,2\n2025-10-04T00:30:00Z,9,1\n",
                "0,add,n1\n0,add,n2\n1200000,remove,n1\n1800000,remove,n2\n1800000,add,n3\n"
            })
    void readsSpotCapacityAsChangePoints(String text) throws IOException {
        assertThat(SpotTraces.read(file(text), Optional.of("b-1")))
                .isEqualTo(new SpotTrace(List.of(new Change(0, 2), new Change(1200, 1)), 1800));
    }

    @Test
    void asksForTheZoneWhereThereAreSeveral() {
        assertThatThrownBy(() -> SpotTraces.read(file("time_utc,a-1,b-1\n2025-10-04,1,2\n"), Optional.empty()))
                .hasMessageContainingAll("several zones", "a-1, b-1");
    }

    @Test
    void weightsSpotPricesByHowLongTheyHeld() throws IOException {
        String change = """
                {"AvailabilityZone": "%s", "InstanceType": "%s", "SpotPrice": "%s", "Timestamp": "2026-12-%sT00:00:00Z"}""";
        Path history = file(Stream.of(
                        List.of("a", "p5.48xlarge", "99", "05"),
                        List.of("a", "p5.48xlarge", "30", "04"),
                        List.of("b", "p5.48xlarge", "25", "02"),
                        List.of("a", "m5.large", "0.04", "02"),
                        List.of("a", "p5.48xlarge", "10", "01"))
                .map(fields -> change.formatted(fields.toArray()))
                .collect(Collectors.joining(",", "{\"SpotPriceHistory\": [", "]}")));
        // Zone a: (3 days x 10 + 1 day x 30) / 4 = 15. Zone b: 25.
        assertThat(SpotPrices.mean(history, "ml.p5.48xlarge", Optional.of("a")).rate())
                .isEqualTo(new Money(15));
        assertThat(SpotPrices.mean(history, "p5.48xlarge", Optional.empty()).rate())
                .isEqualTo(new Money(20));
        assertThatThrownBy(() -> SpotPrices.mean(history, "p4d.24xlarge", Optional.empty()))
                .hasMessageContainingAll("no Linux price for p4d.24xlarge", "m5.large");
    }

    @Test
    void readsThePublishedTraces() {
        FaultTrace faults = FaultTraces.read(Shared.path("data/traces/infinitehbd-fault-trace.json"));
        assertThat(faults.startSeconds()).hasSize(584).isSorted();
        assertThat(faults.lengthSeconds() / Seconds.DAY).isCloseTo(348.9798, within(1e-9));

        SpotTrace bamboo = spot("bamboo-aws-p3-spot.csv");
        assertThat(bamboo.lengthSeconds() / Seconds.HOUR).isCloseTo(11.4, within(0.05));
        assertThat(bamboo.changes().stream().mapToInt(Change::nodes).max()).hasValue(32);
        assertThat(spot("aws-v100-16node-us-west-2a.json").changes().get(1)).isEqualTo(new Change(2100, 5));
        assertThat(spot("skynomad-gcp-h100-spot-probes.csv").changes().get(1)).isEqualTo(new Change(600, 9));

        Path prices = Shared.path("samples/aws/describe-spot-price-history-m5-large.json");
        assertThat(SpotPrices.mean(prices, "m5.large", Optional.empty()).rate().usd())
                .isBetween(0.035, 0.045);
    }

    private static SpotTrace spot(String name) {
        return SpotTraces.read(Shared.path("data/traces/" + name), Optional.of("us-central1-b"));
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("trace"), text);
    }
}
