package dev.podplan.scenarios.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.prices.PriceBook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ScenarioTextTest {
    private static final ScenarioReader READER =
            new ScenarioReader(PriceBook.bundled(), Instant.parse("2026-12-25T09:00:00Z"));
    private static final List<String> CHANGES = List.of(
            "deadline=90d",
            "deadline=",
            "budget=$2M",
            "cluster.nodes=8,16",
            "cluster.nodes=",
            "cluster.instance=p5en.48xlarge",
            "region=us-west-2",
            "purchase.options=on-demand",
            "purchase.lead_time=",
            "JOB.tokens=7B",
            "JOB.model=qwen3-32b");

    static List<Path> examples() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("podplan.root"), "scenarios/examples"))) {
            return files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("examples")
    void theNewTextMeansWhatSetDoesAndKeepsEveryComment(Path example) {
        ScenarioText text = new ScenarioText(TextFiles.read(example), "s.yaml", example.getParent());
        for (String each : CHANGES) {
            String change = each.replace("JOB", "jobs." + text.source().firstTrainingJob());
            List<String> bySet = settings(() -> text.source().set(change, "--set"));

            assertThat(settings(() -> changed(text, change).source()))
                    .as(change)
                    .isEqualTo(bySet);
            if (!bySet.isEmpty()) {
                assertThat(changed(text, change).text())
                        .contains(Pattern.compile("# .*")
                                .matcher(text.text())
                                .results()
                                .map(MatchResult::group)
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a: 1  # why/b: 2/              | a=           | # why/b: 2/
            a: {x: 1, y: 2}/               | a.x=         | a: {y: 2}/
            a: {x: 1, y: 2}/               | a.y=         | a: {x: 1}/
            a:/  x: 1/b: 2/                | a.x=         | b: 2/
            a:/b: 2/                       | a.x=1        | a: {x: 1}/b: 2/
            jobs:/- steps: 5/  name: j/    | jobs.j.tokens=1B | jobs:/-/  name: j/  tokens: 1B/
            jobs: {name: j, steps: 5}/     | jobs.j.steps=6 | jobs: {name: j, steps: 6}/
            {"a": 1, "b": 2}/              | a=x: y       | {"a": "x: y", "b": 2}/
            a: 1/                          | a=# no comment | a: "# no comment"/
            """)
    void touchesNothingElse(String before, String change, String after) {
        assertThat(changed(new ScenarioText(before.replace('/', '\n'), "s.yaml", Path.of("")), change)
                        .text())
                .isEqualTo(after.replace('/', '\n'));
    }

    @Test
    void refusesWhereAnAliasWouldChangeToo() {
        assertThatThrownBy(
                        () -> changed(new ScenarioText("a: &same {x: 1}\nb: *same\n", "s.yaml", Path.of("")), "a.x=2"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("Edit its text instead");
    }

    private static ScenarioText changed(ScenarioText text, String change) {
        return text.changed(source -> source.set(change, "--set"), file -> true).scenario();
    }

    /** Every value in force; none where the scenario is refused. */
    private static List<String> settings(Supplier<ScenarioSource> source) {
        try {
            return READER.read(source.get()).sites().stream()
                    .map(Site::settings)
                    .flatMap(List::stream)
                    .map(setting -> setting.key() + "=" + setting.value())
                    .sorted()
                    .toList();
        } catch (BadInputException e) {
            return List.of();
        }
    }
}
