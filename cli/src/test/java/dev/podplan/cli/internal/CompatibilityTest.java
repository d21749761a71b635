package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files stored with version 1 must open, whole, in every later release. Never regenerate them. */
class CompatibilityTest {
    private static final Path FILES = Shared.root().resolve("cli/src/test/resources/version-1");

    /** Setup, a start, 23,842 steps of 36 s, 48 saves and the evaluation; then setup and a start again after the cut-off. */
    private static final double HOURS = (2 * (1800 + 390) + 23_842 * 36 + 49 * 60 + 7200) / 3600.0;

    @ParameterizedTest
    @CsvSource({"plan, scenario.yaml", "simulate, plan.yaml"})
    void scenariosGiveTheirFigures(String command, String file) {
        Run run = Run.of(command, FILES.resolve(file), "--format", "json");
        assertThat(run.number("hours.mean")).isCloseTo(HOURS, within(36 / 3600.0));
        assertThat(run.number("cost_usd.lines.reservation")).isCloseTo(16 * 54.92 * 239, within(0.005));
    }

    @Test
    void aResultKeepsEveryFieldThatProgramsRead() {
        Run now = Run.of("plan", FILES.resolve("scenario.yaml"), "--format", "json");
        Node stored = Documents.read(FILES.resolve("result.json"));
        assertThat(fields(Documents.parse(now.out(), "stdout"), "").toList())
                .containsAll(fields(stored, "")
                        .filter(field -> !field.matches("\\.(advice|sensitivity|curves|memo|without_failures).*"))
                        .toList());
    }

    @Test
    void aStoredResultCanBeCompared() {
        Run run = Run.of("compare", FILES.resolve("result.json"), FILES.resolve("plan.yaml"));
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.out()).contains("$210,014");
    }

    private static Stream<String> fields(Node node, String path) {
        if (node instanceof Node.Mapping mapping) {
            return mapping.entries().entrySet().stream()
                    .flatMap(entry -> fields(entry.getValue(), path + "." + entry.getKey()));
        }
        return node instanceof Node.Sequence list
                ? list.items().stream().flatMap(item -> fields(item, path + "[]"))
                : Stream.of(path);
    }
}
