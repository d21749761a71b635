package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.Shared;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A new warning needs a test. Most take one row in the tables of {@code ScenarioWarningsTest} and its like. */
class WarningCodesTest {
    private static final String CODE = "[a-z][a-z0-9]*(?:-[a-z0-9]+)*";
    private static final Pattern LITERAL = Pattern.compile("\"(" + CODE + ")\"");
    private static final Pattern CONSTANT = Pattern.compile("String ([A-Z_]+) = \"(" + CODE + ")\";");

    /** The first argument of a call that makes a warning. The classes named for warnings make them with {@code add}. */
    private static final Pattern CALL = Pattern.compile("\\b(?:new Warning|warn)\\(([^,;(]*),");

    private static final Pattern ADD = Pattern.compile("\\badd\\(([^,;(]*),");

    /** A code as a string of its own, or as the first or last cell of a row. */
    private static final Pattern TESTED = Pattern.compile("(?m)(?:\"|^ +|\\| )(" + CODE + ")(?=\"| +[|^] |$)");

    @Test
    void everyWarningIsNamedInATest() throws IOException {
        Set<String> codes = codes();
        Set<String> tested = sources("test").stream()
                .filter(file -> !file.endsWith("WarningCodesTest.java"))
                .flatMap(file -> firstGroups(TESTED, TextFiles.read(file)))
                .collect(Collectors.toSet());

        assertThat(codes)
                .as("one for each way in which the source gives a code")
                .contains("short-pilot", "rough-model", "old-price", "estimated-price", "no-auto-resume", "saves-off");
        assertThat(codes).filteredOn(code -> !tested.contains(code)).isEmpty();
    }

    private static Set<String> codes() throws IOException {
        List<String> arguments = new ArrayList<>();
        StringBuilder source = new StringBuilder();
        for (Path file : sources("main")) {
            String text = TextFiles.read(file);
            source.append(text);
            firstGroups(CALL, text).forEach(arguments::add);
            if (file.toString().endsWith("Warnings.java")) {
                firstGroups(ADD, text).forEach(arguments::add);
            }
        }
        Set<String> codes = new TreeSet<>();
        arguments.stream().flatMap(argument -> firstGroups(LITERAL, argument)).forEach(codes::add);
        CONSTANT.matcher(source)
                .results()
                .filter(found -> arguments.stream().anyMatch(argument -> argument.endsWith(found.group(1))))
                .forEach(found -> codes.add(found.group(2)));
        Node trainers =
                Documents.read(Shared.root().resolve("scenarios/src/main/resources/dev/podplan/catalog/trainers.yaml"));
        codes.addAll(((Node.Mapping) ((Node.Mapping) trainers).entries().get("warnings"))
                .entries()
                .keySet());
        return codes;
    }

    private static Stream<String> firstGroups(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(found -> found.group(1));
    }

    /** The Java files of every module, under {@code main} or {@code test}. */
    private static List<Path> sources(String kind) throws IOException {
        List<Path> files = new ArrayList<>();
        try (Stream<Path> modules = Files.list(Shared.root())) {
            for (Path folder : modules.map(module -> module.resolve("src/" + kind + "/java"))
                    .filter(Files::isDirectory)
                    .toList()) {
                try (Stream<Path> found = Files.walk(folder)) {
                    found.filter(file -> file.toString().endsWith(".java")).forEach(files::add);
                }
            }
        }
        return files;
    }
}
