package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs each command of the guides, in order, on fewer runs. */
class GuideTest {
    private static final Path ROOT = Path.of(System.getProperty("podplan.root"));
    private static final Pattern SHELL = Pattern.compile("(?s)```sh\n(.*?)```");
    private static final Pattern WORD = Pattern.compile("'([^']*)'|[\\w.,:/=%>¥-]+|(\\S)");

    /** Capitalised code in the text below a command names a label in its output. */
    private static final Pattern LABEL = Pattern.compile("`((?:[A-Z$]|\\d )[^`]*)`");

    private static final Pattern LINK = Pattern.compile("]\\(([^)#]*)(?:#([^)]+))?\\)");
    private static final Set<String> WITHOUT_RUNS = Set.of("calibrate", "estimate", "track");

    @TempDir
    private Path folder;

    @TestFactory
    Stream<DynamicTest> theTwentyQuestionsAreAnsweredWhereTheManualSaysToLook() throws IOException {
        return sections("questions.md", "### ", 20);
    }

    @TestFactory
    Stream<DynamicTest> soAreThePayersTen() throws IOException {
        return sections("money.md", "### ", 10);
    }

    /** The walk's text names parts of the report as well as of the screen. */
    @Test
    void theWalkGoesFromAnEstimateToTrackingAndItsExampleAddsUp() throws IOException {
        String guide = read("guide.md");

        assertLabels(guide, runAll(guide) + Files.readString(folder.resolve("approved/report.md")));
        assertThat(folder.resolve("approved/deploy/RUNBOOK.md")).exists();
        Run byHand = Run.of("simulate", ROOT.resolve("scenarios/examples/by-hand.yaml"), "--format", "json");
        assertThat(byHand.number("cost_usd.mean")).isCloseTo(8318, within(3 * byHand.number("cost_usd.std_error")));
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
            for (Path page : Stream.concat(Stream.of(ROOT.resolve("README.md")), files)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                for (MatchResult link :
                        LINK.matcher(Files.readString(page)).results().toList()) {
                    Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                    assertThat(target).as("from %s", page).exists();
                    if (link.group(2) != null) {
                        assertThat(anchors(target)).as("from %s", page).contains(link.group(2));
                    }
                }
            }
        }
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^a-z0-9 -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private Stream<DynamicTest> sections(String page, String heading, int count) throws IOException {
        List<String> sections =
                Stream.of(read(page).split("\n" + heading, -1)).skip(1).toList();
        assertThat(sections).hasSize(count);
        return sections.stream()
                .map(section -> DynamicTest.dynamicTest(
                        section.lines().findFirst().orElseThrow(), () -> assertLabels(section, runAll(section))));
    }

    private static void assertLabels(String text, String output) {
        LABEL.matcher(text)
                .results()
                .forEach(label -> assertThat(output.replaceAll("\\s+", " ")).contains(label.group(1)));
    }

    @Test
    void theWhatIfExamplesRun() throws IOException {
        assertThat(runAll(read("reports.md"))).contains("B against A", "Mean cost by failures.rate");
    }

    @Test
    void theProgrammeExamplesRun() throws IOException {
        assertThat(runAll(read("programmes.md"))).contains("Critical path", "copies of ablation fit");
    }

    @Test
    void theTrackingExamplesRun() throws IOException {
        assertThat(runAll(read("track.md")).replaceAll("\\s+", " "))
                .contains("Behind: 1.1 days late", "extend the reservation", "another region", "field_factor: 1.2");
    }

    private String runAll(String markdown) throws IOException {
        List<String> commands = SHELL.matcher(markdown)
                .results()
                .flatMap(block -> block.group(1).replace("\\\n", " ").lines())
                .toList();
        assertThat(commands).isNotEmpty().allMatch(command -> command.startsWith("podplan "));
        StringBuilder output = new StringBuilder();
        for (String command : commands) {
            List<String> words = words(command);
            int redirect = words.indexOf(">");
            List<String> args = new ArrayList<>(words.subList(1, redirect < 0 ? words.size() : redirect));
            if (!WITHOUT_RUNS.contains(args.get(0))) {
                args.addAll(List.of("--runs", "300"));
            }
            Run run = Run.of(args.toArray());
            assertThat(run.code()).as("%s%n%s", command, run.err()).isEqualTo(ExitCode.DONE);
            if (redirect >= 0) {
                Files.writeString(Path.of(words.get(redirect + 1)), run.out());
            }
            output.append(run.out());
        }
        return output.toString();
    }

    private List<String> words(String command) {
        return WORD.matcher(command)
                .results()
                .map(word -> {
                    assertThat(word.group(2)).as("unquoted in %s", command).isNull();
                    return word.group(1) == null ? placed(word.group()) : word.group(1);
                })
                .toList();
    }

    /** The examples are in the checkout, and what the guide itself writes is in a temporary folder. */
    private String placed(String word) {
        if (word.startsWith("scenarios/")) {
            return ROOT.resolve(word).toString();
        }
        return word.startsWith("approved") || word.endsWith(".yaml")
                ? folder.resolve(word).toString()
                : word;
    }

    private static String read(String page) throws IOException {
        return Files.readString(ROOT.resolve("docs").resolve(page)).replace("\r\n", "\n");
    }
}
