package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.podplan.engine.internal.Shared;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.TextFiles;
import java.lang.reflect.Executable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Files stored with version 1 must open, whole, in every later release, and all that release 0.1.0 offered to programs
 * must stay. The stored files and the listings were made with that release. Never regenerate them.
 */
class CompatibilityTest {
    private static final Path FILES = Shared.root().resolve("cli/src/test/resources/version-1");

    private static final Path RELEASE = FILES.resolveSibling("release-0.1");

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
                .containsAll(fields(stored, "").toList());
    }

    @Test
    void aStoredResultCanBeCompared() {
        Run run = Run.of("compare", FILES.resolve("result.json"), FILES.resolve("plan.yaml"));
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.out()).contains("$210,014");
        assertThat(run.err()).doesNotContain("is shown as saved");
    }

    static Stream<Arguments> outputs() {
        return Stream.of(TextFiles.read(RELEASE.resolve("outputs.txt")).split("\n\n\\$ ", -1))
                .skip(1)
                .map(block -> block.lines().toList())
                .map(lines -> Arguments.of(lines.get(0), lines.subList(1, lines.size())));
    }

    /** A table may gain columns at its end. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("outputs")
    void everyCommandKeepsItsFieldsAndColumns(String command, List<String> listed, @TempDir Path folder) {
        Path out = folder.resolve("out");
        Stream<Object> words = Stream.of(command.split(" ", -1))
                .map(word -> word.matches(".*\\.(yaml|json|csv|txt)") ? RELEASE.resolve(word) : word);
        Run run = Run.in(
                Map.of("PODPLAN_HOME", folder.toString()),
                Stream.concat(words, Stream.of("--out", out)).toArray());

        assertThat(out).as(run.err()).isDirectory();
        Map<Boolean, List<String>> isTable =
                listed.stream().collect(Collectors.partitioningBy(line -> line.contains(".csv: ")));
        assertThat(fields(Documents.read(out.resolve("result.json")), "").distinct())
                .containsAll(
                        isTable.get(false).stream().map(field -> "." + field).toList());
        assertThat(isTable.get(true)).isNotEmpty().allSatisfy(line -> {
            String[] fileAndHeader = line.split(": ", 2);
            assertThat(TextFiles.read(out.resolve(fileAndHeader[0])).replace('\n', ','))
                    .startsWith(fileAndHeader[1] + ",");
        });
    }

    @Test
    void everyCommandKeepsItsFlags() {
        assertThat(listing("flags.txt")).isNotEmpty().allSatisfy(line -> {
            String[] commandAndFlags = line.split(": ", 2);
            Run help = Run.of((Object[]) (commandAndFlags[0] + " --help").split(" ", -1));
            assertThat(Pattern.compile("(?m)(?:^[ *]{1,7}|, )(--?[\\w-]+)")
                            .matcher(help.out())
                            .results()
                            .map(flag -> flag.group(1)))
                    .contains(commandAndFlags[1].split(" ", -1));
        });
    }

    @Test
    void theExitCodesStay() {
        assertThat(List.of(
                        ExitCode.DONE, ExitCode.BUG, ExitCode.BAD_INPUT, ExitCode.LIMITS_MISSED, ExitCode.AWS_FAILED))
                .containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    void theJavaApiKeepsItsMembers() throws ClassNotFoundException {
        List<String> members = new ArrayList<>();
        for (String name : List.of("Result", "Scenario", "ScenarioException", "Spread")) {
            Class<?> type = Class.forName("dev.podplan.api." + name);
            for (Class<?> above = type.getSuperclass(); above != null; above = above.getSuperclass()) {
                members.add(type.toGenericString() + " extends " + above.getName());
            }
            // A method that a type now inherits is still its member.
            Stream.<Executable>concat(Stream.of(type.getConstructors()), Stream.of(type.getMethods()))
                    .forEach(member -> members.add(member.toGenericString()
                            .replace(
                                    member.getDeclaringClass().getName() + "." + member.getName() + "(",
                                    type.getName() + "." + member.getName() + "(")));
        }
        assertThat(members).containsAll(listing("api.txt"));
    }

    private static List<String> listing(String name) {
        return TextFiles.read(RELEASE.resolve(name))
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    /** The path of every value, and of each object and list on the way to it. */
    private static Stream<String> fields(Node node, String path) {
        Stream<String> within = Stream.empty();
        if (node instanceof Node.Mapping mapping) {
            within = mapping.entries().entrySet().stream()
                    .flatMap(entry -> fields(entry.getValue(), path + "." + entry.getKey()));
        } else if (node instanceof Node.Sequence list) {
            within = list.items().stream().flatMap(item -> fields(item, path + "[]"));
        }
        return Stream.concat(Stream.of(path), within);
    }
}
