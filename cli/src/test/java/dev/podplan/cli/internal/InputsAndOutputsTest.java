package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where a command reads its scenario from, what its options change, and what {@code --out} does to a folder. */
class InputsAndOutputsTest {
    @TempDir
    private Path folder;

    private Path scenario;
    private Path out;

    @BeforeEach
    void writeScenario() {
        scenario = Scenarios.write(folder, "scenario.yaml", Scenarios.PLAIN);
        out = folder.resolve("out");
    }

    @Test
    void aDashReadsTheScenarioFromStdin() {
        assertThat(Run.piped(Scenarios.PLAIN, "simulate", "-", "--format", "json")
                        .number("cost_usd.mean"))
                .isCloseTo(4000, within(1e-6));
        assertThat(Run.piped(Scenarios.PLAIN, "compare", "-", scenario, "--format", "json")
                        .each("cases", "name"))
                .containsExactly("stdin", "scenario.yaml");
        assertThat(Run.piped("runs: many\n", "plan", "-").err()).contains("stdin:1: runs:");
    }

    @Test
    void tokensAndModelGoToTheFirstJobThatTrains() {
        Path file = Scenarios.write(
                folder,
                "two.yaml",
                "jobs: [{name: prepare, duration: 1h}, {name: train, sequence_length: 1000, global_batch: 1000}]\n");

        Run run = Run.of("estimate", file, "--model", "llama-3.1-8b", "--tokens", "5B", "--format", "json");

        assertThat(run.each("jobs", "name")).containsExactly("train");
        assertThat(run.number("jobs.0.steps")).isEqualTo(5000);
    }

    @Test
    void aPriceGivenBySetFollowsNeitherAChangeNorAPointToAnotherRegion() {
        Path file = Scenarios.write(folder, "listed.yaml", Scenarios.PLAIN.replace("prices: {on_demand: $10}", ""));
        String price = "prices.on_demand=60";
        double tokyo = Run.of("simulate", file, "--set", "region=ap-northeast-1", "--format", "json")
                .number("cost_usd.mean");

        assertThat(Run.of("compare", file, "--set", price, "--change", "region=ap-northeast-1", "--format", "json")
                        .each("cases", "cost_usd.mean"))
                .map(Double::parseDouble)
                .containsExactly(24_000.0, tokyo);
        assertThat(Run.of(
                                "sweep",
                                file,
                                "--set",
                                price,
                                "--vary",
                                "region=us-east-1,ap-northeast-1",
                                "--format",
                                "json")
                        .each("points", "cost_usd.mean"))
                .map(Double::parseDouble)
                .containsExactly(24_000.0, tokyo);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"plan plan.yaml", "sweep plan.yaml --vary tax=0,10%", "compare result.json --change tax=10%"})
    void aFolderThatHoldsTheInputIsRefusedBeforeTheWork(String command) throws IOException {
        Run.of("simulate", scenario, "--out", out);
        String result = Files.readString(out.resolve("result.json"));
        Object[] words = (command + " --out").split(" ", -1);

        Run run = Run.of(Stream.concat(
                        Stream.of(words).map(word -> word.equals(words[1]) ? out.resolve(word.toString()) : word),
                        Stream.of(out))
                .toArray());

        assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("replace or remove " + words[1], "Choose another folder");
        assertThat(out.resolve("result.json")).hasContent(result);
    }

    @Test
    void planningAgainKeepsWhatWasFilledInAndDropsTheEarlierPlansFiles() throws IOException {
        Run.of("plan", scenario, "--sensitivity", "--out", out);
        Path request = out.resolve("deploy/create-cluster.json");
        Files.writeString(request, Files.readString(request).replace("REPLACE-ME", "mine"));

        Run again = Run.of("plan", scenario, "--set", "tax=10%", "--out", out);
        Run other = Run.of("plan", scenario, "--set", "cluster.spares=1", "--out", out);

        assertThat(again.code()).isZero();
        assertThat(again.err()).contains("note: Left deploy/create-cluster.json");
        assertThat(other.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(other.err()).contains("overwrite deploy/create-cluster.json");
        assertThat(request).content().contains("sg-mine");
        assertThat(out.resolve("plan.yaml")).content().contains("tax: 10%");
        assertThat(out.resolve("sensitivity.csv")).doesNotExist();
    }

    @Test
    void aFolderOfTheLastReleaseIsMovedAside() throws IOException {
        Path stored = Shared.root().resolve("cli/src/test/resources/version-1");
        Files.createDirectory(out);
        for (String name : List.of("result.json", "plan.yaml")) {
            Files.copy(stored.resolve(name), out.resolve(name));
        }

        assertThat(Run.of("simulate", scenario, "--out", out).err()).contains("note: Moved plan.yaml, result.json to");
        assertThat(out.resolve("earlier/plan.yaml")).hasSameBinaryContentAs(stored.resolve("plan.yaml"));
    }

    @Test
    void anEmptyFolderNameIsRefused() {
        Run run = Run.of("simulate", scenario, "--out", "");

        assertThat(run.code()).isEqualTo(ExitCode.BAD_INPUT);
        assertThat(run.err()).contains("--out", "it is empty");
    }
}
