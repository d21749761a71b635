package dev.podplan.scenarios.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentsTest {
    private static Section root(String text) {
        return Section.root(Documents.parse(text, "f"), new Problems());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a:\n  b: 010\n  c: ~\n",
                "---\nbase: &x {b: 010, c: 1}\na: {<<: *x, c: null}\n---\n",
                "```yaml\na:\n\u00a0\u00a0b:\u00a0010\n```\n",
                "```\n{\"a\": {\"b\": \"010\"}}\n```",
                "// note\n{\"a\": {\"b\": \"010\", \"c\": null,},}"
            })
    void scalarsStayTextInEverySyntax(String text) {
        assertThat(root(text).section("a").get("b", Words.TEXT)).isEqualTo("010");
        assertThat(root(text).section("a").has("c")).isFalse();
    }

    static Stream<Arguments> refused() {
        String laughs = IntStream.range(1, 12)
                .mapToObj(i -> "a" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ",").repeat(9) + "]\n")
                .collect(Collectors.joining("", "a0: &a0 x\n", ""));
        String chain = IntStream.range(1, 99)
                .mapToObj(i -> "- &a" + i + " [*a" + (i - 1) + "]\n")
                .collect(Collectors.joining("", "- &a0 x\n", ""));
        return Stream.of(
                Arguments.of("f:2: a: is given twice, first on line 1", "a: 1\na: 2"),
                Arguments.of("f:2: a: is given twice", "{\"a\": 1,\n\"a\": 2}"),
                Arguments.of("f:2: not valid YAML", "a:\n\tb: 1"),
                Arguments.of("f:2: not valid JSON", "{\"a\":\n[1"),
                Arguments.of("f:3: a second document", "a: 1\n---\nb: 2"),
                Arguments.of("f:2: holds the invisible character U+001B", "a: 1\nb: \u001b"),
                Arguments.of("f:2: has a full-width space (U+3000) in column 1", "a:\n\u3000b: 1"),
                Arguments.of("f:1: has a full-width space (U+3000) in column 3", "a:\u30001\nb: 2"),
                Arguments.of("f:1: has a full-width space", "a: {b:\u30001}"),
                Arguments.of("f:1: has a full-width space", "a: 1\u3000# note"),
                Arguments.of("f:2: has a full-width space", "{\n\u3000\"a\": 1}"),
                Arguments.of("f:2: has a full-width colon", "a: 1\nb\uff1a2"),
                Arguments.of("merges only blocks", "<<: base"),
                Arguments.of("names no anchor", "a: &a [*a]"),
                Arguments.of("not valid YAML", "a: \"\\UFFFFFFFF\""),
                Arguments.of("64 levels", "[".repeat(100_000)),
                Arguments.of("64 levels", "{\"a\":".repeat(100_000)),
                Arguments.of("64 levels", chain),
                Arguments.of("200,000 values", laughs),
                Arguments.of("200,000 values", "{\"a\": [" + "1,".repeat(200_000) + "]}"),
                Arguments.of("16 MiB", "- &a " + "x".repeat(100_000) + "\n- *a".repeat(200)),
                Arguments.of("1,000,000 characters", "a: " + "x".repeat(1_000_001)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void refused(String message, String text) {
        assertThatThrownBy(() -> Documents.parse(text, "f"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void reportsEveryProblemInTheOrderOfTheFile() {
        Section root = root("nodse: 4\nRuns: many\nlayout: {tp:2}\nspares: 4..2");
        root.choice("spares", Quantities.integer(0, 9), Comparator.naturalOrder());
        root.section("layout").has("tp");
        root.optional("runs", Quantities.NUMBER);
        root.has("nodes");
        root.rejectUnknownKeys();

        assertThat(root.problems().list())
                .map(Problem::toString)
                .containsExactly(
                        "f:1: nodse: is not a known key. Did you mean nodes?",
                        "f:2: runs: \"many\" is not a number. Write it like 512, 1.5M or 100B.",
                        "f:3: layout.tp:2: is not a known key. Put a space after the colon.",
                        "f:4: spares: \"4..2\" runs backwards. Put the lower value first.");
    }

    @Test
    void recordsWhereEachValueCameFrom() {
        Section root = root("nodes: 4, 8");
        Default fallback = new Default("2m", Origin.ESTIMATED, LocalDate.EPOCH, "a paper");

        assertThat(root.list("nodes", Quantities.integer(1, 9))).containsExactly(4, 8);
        assertThat(root.value("detect", Quantities.SECONDS, fallback)).isEqualTo(120);
        assertThat(root.settings()).map(Setting::origin).containsExactly(Origin.STATED, Origin.ESTIMATED);
    }

    @Test
    void stopsCollectingProblemsAndListItems() {
        Section root = root("list: " + "1,".repeat(10_001)
                + IntStream.range(0, 3000).mapToObj(i -> "\nk" + i + ": 1").collect(Collectors.joining()));
        assertThat(root.list("list", Quantities.NUMBER)).isEmpty();
        root.rejectUnknownKeys();

        assertThat(root.problems().list()).hasSize(1000).first().asString().contains("10,000 values");
    }

    @Test
    void fullWidthCharactersMayStandInTextAndComments() {
        Section root = root("# a:\u3000b\nname: A\u3000B\uff1aC\nnote: |\n  \u3000text\n");

        assertThat(root.get("name", Words.TEXT)).isEqualTo("A\u3000B\uff1aC");
        assertThat(root.get("note", Words.TEXT)).isEqualTo("text");
    }

    @Test
    void aCommaThatMarksThousandsDoesNotPartAListInBrackets() {
        Section root = root("a: [512,1,024]\nb: [512, 1,152]\nc: [1,128]\nd: [1, 024]");

        assertThat(root.list("a", Quantities.NUMBER)).containsExactly(512.0, 1024.0);
        assertThat(root.list("b", Quantities.NUMBER)).containsExactly(512.0, 1152.0);
        assertThat(root.list("c", Quantities.NUMBER)).containsExactly(1.0, 128.0);
        assertThat(root.list("d", Quantities.NUMBER)).containsExactly(1.0, 24.0);
    }
}
