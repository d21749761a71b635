package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the screen leads with, and what it leaves out. */
class TerminalTest {
    /** Its warnings are about a mistyped price, an estimated fee, an exact step, a repricing and an unused key. */
    private static final String DOUBTFUL = Scenarios.PLAIN + """
            spot: {life: 1h}
            extras: {name: staff, amount: $1000}
            purchase: {options: training-plan}
            """;

    @TempDir
    private Path folder;

    @Test
    void threeWarningsAreShownThoseWithMostAtStakeFirst() {
        Path scenario = Scenarios.write(folder, "doubtful.yaml", DOUBTFUL);
        Run json = Run.of("plan", scenario, "--format", "json");
        List<String> codes = json.each("warnings", "code");
        List<Double> stakes = json.each("warnings", "at_stake_usd").stream()
                .map(Double::valueOf)
                .toList();

        assertThat(codes).hasSizeGreaterThan(4).startsWith("implausible-value").endsWith("keys-ignored");
        assertThat(stakes).isSortedAccordingTo(Comparator.reverseOrder()).startsWith(json.number("cost_usd.mean"));
        assertThat(stakes.get(codes.indexOf("estimated-plan"))).isEqualTo(json.number("cost_usd.lines.reservation"));
        assertThat(Run.of("plan", scenario).err().split("warning: ", -1))
                .hasSize(4)
                .anyMatch(text -> text.contains("--all-warnings shows " + (codes.size() - 3) + " more"));
        assertThat(Run.of("plan", scenario, "--all-warnings").err().split("warning: ", -1))
                .hasSize(codes.size() + 1);
    }

    /** The stored screens are the real ones, as {@link ExamplesTest} shows. */
    @ParameterizedTest
    @ValueSource(strings = {"llama-70b", "grant", "replan", "approval", "batch-spot", "afford"})
    void anEstimateHasNoCentsAndThreeDigits(String example) throws IOException {
        String screen = Files.readString(
                        Shared.root().resolve("cli/src/test/resources/golden/" + example + "/screen.txt"))
                .replaceFirst("(?ms)^warning:.*", "");

        assertThat(screen)
                .doesNotContainPattern("\\$[\\d,]+\\.\\d")
                .doesNotContainPattern("\\$[\\d,]{4,}[1-9]\\b(?!,)")
                .doesNotContainPattern("\\d\\.\\d+ interruptions|-day plan|training plan");
    }

    /** Half of the 100 hours are left, and the reservation has one day to go. */
    @Test
    void aRunThatNeedsMoreMoneyIsNotCalledOnTrack() {
        Path scenario = Scenarios.write(folder, "behind.yaml", Scenarios.PLAIN + """
                progress:
                  as_of: 2027-01-14T11:30Z
                  steps_done: 18000
                  spent: $4000
                  reservation: {nodes: 4, end: 2027-01-15T11:30Z}
                """);

        assertThat(Run.of("plan", scenario).out()).startsWith("The reserved days will not be enough. Ask AWS to");
        assertThat(Run.of("plan", scenario, "--set", "progress.steps_done=34000")
                        .out())
                .startsWith("On track.");
    }

    /** B starts 10 days later and has half the work, so it ends 240 - 50 hours later. */
    @Test
    void hoursAreComparedFromOneStart() {
        Path scenario = Scenarios.write(folder, "plain.yaml", Scenarios.PLAIN);

        assertThat(Run.of(
                                "compare",
                                scenario,
                                "--change",
                                "b:start=2027-01-21T11:30Z",
                                "--change",
                                "b:jobs.train.steps=18000")
                        .out())
                .contains("ends 7.92 days later")
                .containsPattern("Hours from A's start +100.0 +290.0 +\\+190.0");
    }
}
