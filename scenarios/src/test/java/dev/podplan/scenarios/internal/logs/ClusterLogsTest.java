package dev.podplan.scenarios.internal.logs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.calibration.Exposure;
import dev.podplan.engine.internal.calibration.History;
import dev.podplan.engine.internal.calibration.NcclPeak;
import dev.podplan.engine.internal.calibration.Reading;
import dev.podplan.engine.internal.evidence.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterLogsTest {
    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "8589934592, 193.75, ''",
        "8589934592, 187.50, two-nodes",
        "8589934592, 175.00, single-node",
        "8589934592, 96.88, not-all-reduce",
        "134217728, 193.75, small-messages"
    })
    void onlyASaturatedAllReduceAcrossNodesIsUsable(long bytes, String bus, String warning) throws IOException {
        Reading reading = read(
                "0: 1024 256 float sum -1 50.0 0.02 0.04 0 50.0 0.02 0.04 0\n"
                        + "0: " + bytes + " 1 float sum -1 85899 100.00 " + bus + " 0 85899 101.00 199.00 0\n"
                        + "0: # Avg bus bandwidth : 40.1\n",
                Hints.NONE);

        NcclPeak network = reading.network().orElseThrow();
        assertThat(network.bus().gbPerSecond()).isCloseTo(Double.parseDouble(bus), within(1e-9));
        assertThat(network.usable()).isEqualTo(Set.of("", "two-nodes").contains(warning));
        assertThat(reading.warnings().stream().map(Warning::code).collect(Collectors.joining()))
                .isEqualTo(warning);
    }

    @Test
    void oneGpuOnEachHostDoesNotStandForTheNetwork() throws IOException {
        String banner = IntStream.range(0, 16)
                .mapToObj(rank -> "#  Rank " + rank + " Group 0 Pid 7 on host" + rank + " device 0\n")
                .collect(Collectors.joining());

        Reading reading =
                read(banner + "8589934592 1 float sum -1 85899 24.00 45.00 0 85899 24.00 45.00 0\n", Hints.NONE);

        assertThat(reading.warnings()).extracting(Warning::code).containsExactly("part-of-a-node");
    }

    /** reportseff once counted only the last attempt of a requeued job. These four last 16,637 s in all. */
    @Test
    void everyAttemptOfARequeuedJobCountsAndNoStepDoes() throws IOException {
        String listing = Stream.of("01:00:00", "01:30:00", "02:00:00", "00:07:17")
                .map(time ->
                        "77|REQUEUED|" + time + "|2\n77.batch|FAILED|" + time + "|1\n77.0|NODE_FAIL|" + time + "|2\n")
                .collect(Collectors.joining());
        Hints columns = new Hints(
                Optional.empty(),
                8,
                Optional.empty(),
                Optional.empty(),
                List.of("JobID", "State%20", "Elapsed", "NNodes"));

        History named = read(listing, columns).history().orElseThrow();
        History unnamed = read(listing, Hints.NONE).history().orElseThrow();

        assertThat(named)
                .usingRecursiveComparison()
                .ignoringFields("exposure")
                .isEqualTo(new History(4, 0, 4, 0, 16_637, Exposure.NONE));
        assertThat(named.exposure().nodeDays()).isCloseTo(2 * 16_637 / 86_400.0, within(1e-9));
        assertThat(unnamed).isEqualTo(new History(4, 0, 4, 0, 0, Exposure.NONE));
    }

    @Test
    void fixedColumnsGiveNodeDaysFromTimesAndHostLists() throws IOException {
        History history = read("""
                $ sacct -D
                JobID         State               Start                 End        NodeList
                -------- ---------- ------------------- ------------------- ---------------
                9         NODE_FAIL 2026-03-01T00:00:00 2026-03-03T00:00:00 gpu-[1-3,7],big
                9         NODE_FAIL 2026-03-01T00:00:00 2026-03-03T00:00:00 gpu-[1-3,7],big
                9.bat+    CANCELLED 2026-03-01T00:00:00 2026-03-03T00:00:00           gpu-1
                9        CANCELLED+ 2026-03-03T00:00:00 2026-03-04T00:00:00       gpu-[1-4]
                10          PENDING             Unknown             Unknown   None assigned
                """, Hints.NONE).history().orElseThrow();

        assertThat(history).isEqualTo(new History(3, 1, 0, 0, 3 * 86_400, new Exposure(14, 1, 0)));
    }

    @Test
    void fixedColumnsMayBePaddedByBytesOrByCharacters() throws IOException {
        History history = read("""
                JobID    JobName      State    Elapsed NNodes
                ----- ---------- ---------- ---------- ------
                1       \u6771\u4eac a  NODE_FAIL 1-00:00:00      4
                2           \u6771\u4eac a  COMPLETED 2-00:00:00      4
                """, Hints.NONE).history().orElseThrow();

        assertThat(history.exposure()).isEqualTo(new Exposure(12, 1, 0));
    }

    @Test
    void aListingMayHaveBeenThroughASpreadsheet() throws IOException {
        History history = read("""
                JobID,JobName,State,Start,End,NNodes
                1,"a,b",NODE_FAIL,2027/1/13 1:00,2027/1/15 1:00,1.6E+01
                """, Hints.NONE).history().orElseThrow();

        assertThat(history.exposure()).isEqualTo(new Exposure(32, 1, 0));
    }

    @Test
    void aRowThatDoesNotFitItsHeaderIsRefused() {
        assertThatThrownBy(() -> read("JobID|JobName|State|Elapsed\n5|a|b|FAILED|00:01:00\n", Hints.NONE))
                .hasMessageContainingAll("run.log:2", "sacct -a -D");
    }

    private Reading read(String text, Hints hints) throws IOException {
        return LogFiles.read(Files.writeString(folder.resolve("run.log"), text), hints);
    }
}
