package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.serve.internal.RequestLimits;
import dev.podplan.serve.internal.Served;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** The served page in Chromium. What it shows is held to what the command line prints, not to any wording. */
class ServePageTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("podplan.root"), "scenarios/examples");
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    static Path folder;

    private static Served served;

    @TempDir
    Path downloads;

    private Visitor user;

    @BeforeAll
    static void start() throws IOException {
        Files.writeString(folder.resolve("programme.yaml"), """
                name: "%s"
                deadline: 40d
                runs: 100
                cluster: {nodes: 4}
                jobs:
                  - {name: trial, count: 3, nodes: 1, duration: 1d}
                  - {name: a, after: [trial], model: llama-3.1-8b, tokens: 2B, global_batch: 512, nodes: 2}
                  - {name: b, after: [trial], model: llama-3.1-8b, tokens: 3B, global_batch: 512, nodes: 2}
                """.formatted(MARKUP));
        served = Served.at(folder, RequestLimits.USUAL, Run.NOW);
    }

    @AfterAll
    static void stop() {
        served.close();
    }

    @ParameterizedTest(name = "{0} pixels, by keyboard: {1}")
    @CsvSource({"1280,false", "390,true"})
    void fromNothingToADecisionThatIsTakenAway(int width, boolean keyboard) throws IOException {
        arrive(width, keyboard);
        check("start");
        describeTheRun();
        makeAMistake();
        askAWhatIf();
        chooseAnotherPlan();
        takeItAway();
    }

    @ParameterizedTest(name = "{0} pixels, by keyboard: {1}")
    @CsvSource({"390,false", "1280,true"})
    void opensAProgrammeAndTakesInFiles(int width, boolean keyboard) throws IOException {
        arrive(width, keyboard);
        user.press("#open");
        user.press("dialog [value='programme.yaml']");
        assertThat(user.text("#answer h1")).isEqualTo(MARKUP);
        assertThat(user.browser().evaluate("document.querySelectorAll('main img').length"))
                .isEqualTo(0L);
        assertThat(user.text("#schedule svg")).contains("trial");
        assertShowsWhatTheCommandPrints();
        check("programme");

        user.type("#job", "b");
        assertThat(user.value("#tokens")).isEqualTo("3B");
        Path cluster = Files.writeString(downloads.resolve("cluster.json"), """
                {"ClusterName": "c", "InstanceGroups": [
                  {"InstanceGroupName": "workers", "InstanceType": "ml.p5.48xlarge", "InstanceCount": 16}]}
                """);
        if (keyboard) {
            // The dialog that Enter would open is the system's, and out of a test's reach.
            user.tabTo("#files");
        }
        user.find("#files")
                .sendKeys(cluster + "\n" + EXAMPLES.resolve("made-up-sacct.txt") + "\n"
                        + EXAMPLES.resolve("made-up-offerings.json"));
        user.settle();

        assertThat(user.text("#receipts"))
                .contains("cluster.nodes", "cluster.json", "made-up-sacct.txt", "made-up-14-days");
        assertThat(user.value("#nodes")).isEqualTo("16");
        assertThat(user.value("#yaml")).contains("rate: ", "dropped/made-up-offerings.json");
        assertThat(user.text("#purchases")).contains("made-up-14-days");
        user.browser().evaluate("document.querySelectorAll('details').forEach(part => part.open = true)");
        check("files");
    }

    @Test
    void aReloadKeepsEvenTheLastKeystrokes() {
        arrive(1280, true);
        served.client().set("yaml", Served.SMALL);
        user.begin("#budget");
        user.keys().sendKeys("77k").perform();

        user.browser().driver().navigate().refresh();

        Visitor.await("the budget", () -> user.value("#yaml").contains("budget: 77k"));
        assertThat(user.browser().driver().getCurrentUrl())
                .doesNotContain(served.client().token());
    }

    private void arrive(int width, boolean keyboard) {
        served.client().act("unpin", "");
        served.client().act("example", "");
        user = new Visitor(Browser.open(served.server().address()), width, keyboard);
        user.browser().resize(width);
        user.browser()
                .driver()
                .executeCdpCommand(
                        "Browser.setDownloadBehavior",
                        Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        user.settle();
    }

    private void describeTheRun() {
        user.type("#model", "llama-3.1-8b");
        assertThat(user.find("#tokens").getDomAttribute("aria-invalid")).isEqualTo("true");
        user.append("#yaml", "    global_batch: 512\nruns: 200 # quick\ncluster: {nodes: [2, 4, 8]}\nbudget: 90k");
        assertThat(List.of(user.value("#nodes"), user.value("#budget"))).containsExactly("2, 4, 8", "90k");
        user.type("#deadline", "30d");
        user.type("#tokens", "20B");

        assertThat(user.value("#yaml")).contains("model: llama-3.1-8b", "tokens: 20B", "deadline: 30d", "# quick");
        assertShowsWhatTheCommandPrints();
    }

    private void makeAMistake() throws IOException {
        String good = user.text("#decision");
        user.type("#deadline", MARKUP);

        assertThat(user.text("#deadline-problem")).contains(MARKUP);
        assertThat(user.text("#status")).contains("stale");
        assertThat(user.text("#decision")).isEqualTo(good);
        user.press("#problems button");
        assertThat((String) user.browser().evaluate("yaml.value.slice(yaml.selectionStart, yaml.selectionEnd)"))
                .startsWith("deadline: ");
        check("mistake");

        user.press("#undo");
        assertThat(user.value("#deadline")).isEqualTo("30d");
        assertThat(user.text("#status")).doesNotContain("stale");
    }

    private void askAWhatIf() throws IOException {
        Path baseline = Files.writeString(downloads.resolve("baseline.yaml"), user.value("#yaml"));
        user.press("#pin");
        user.type("#tokens", "30B");
        user.press("#difference summary");

        List<String> totals = Run.of("compare", baseline, "--change", "jobs.pretrain.tokens=30B", "--plan")
                .out()
                .lines()
                .filter(line -> line.startsWith("Total"))
                .toList();
        assertThat(totals).hasSize(1);
        assertThat(user.text("#difference")).contains("20B", "30B", squeezed(totals.get(0)));
        check("what-if");
    }

    private void chooseAnotherPlan() {
        String chosen = user.text("#decision");
        String row = user.text("#frontier tr:has([aria-pressed=false]) .number");
        user.press(user.keyboard() ? "#frontier [aria-pressed=false]" : "#frontier .desktop [data-current=false]");

        assertThat(user.text("#decision"))
                .isNotEqualTo(chosen)
                .contains(user.keyboard() ? row : user.text("#frontier tr:has([aria-pressed=true]) .number"));
        assertShowsWhatTheCommandPrints();
        user.press("#back");
        assertThat(user.text("#decision")).isEqualTo(chosen);
    }

    private void takeItAway() throws IOException {
        String name = "at-" + user.width() + ".yaml";
        user.type("#name", name);
        user.press("#save");
        assertThat(folder.resolve(name)).hasContent(user.value("#yaml"));

        List<String> before = List.of(user.value("#yaml"), user.text("#answer"));
        user.browser().driver().navigate().refresh();
        user.settle();
        assertThat(List.of(user.value("#yaml"), user.text("#answer"))).isEqualTo(before);

        user.press("#show-command");
        user.press("#copy");
        Visitor.await("the copy", () -> user.text("#copy").equals("Copied"));
        assertThat(user.text("#command")).contains("podplan plan " + name);
        user.keys().sendKeys(Keys.ESCAPE).perform();

        Path out = downloads.resolve("out");
        Run.of("plan", folder.resolve(name), "--set", "start=" + Run.NOW, "--out", out);
        assertThat(download("#report", "report.html"))
                .hasSameTextualContentAs(out.resolve("report.html"), StandardCharsets.UTF_8);
        try (ZipFile zip = new ZipFile(download("#deploy", "deploy.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName))
                    .contains("plan.yaml")
                    .anyMatch(file -> file.endsWith(".sbatch"));
            assertThat(zip.stream())
                    .allSatisfy(file -> assertThat(zip.getInputStream(file))
                            .hasBinaryContent(Files.readAllBytes(out.resolve(file.getName()))));
        }
        check("taken-away");
    }

    private Path download(String button, String name) {
        user.press(button);
        Visitor.await(name, () -> Files.exists(downloads.resolve(name)));
        return downloads.resolve(name);
    }

    /** Runs the command that the page offers, whose first sentence and cost must be the page's. */
    private void assertShowsWhatTheCommandPrints() {
        List<String> lines =
                user.find("#command").getDomProperty("textContent").lines().toList();
        String[] words = lines.get(0)
                .replaceFirst(".* && podplan ", "")
                .replaceFirst(" <<.*", "")
                .split(" ", -1);
        Run run = Run.piped(
                String.join("\n", lines.subList(1, Math.max(1, lines.size() - 1))),
                Stream.of(words)
                        .map(word -> word.endsWith(".yaml") ? folder.resolve(word) : word)
                        .toArray());

        assertThat(squeezed(run.out()))
                .as(run.err())
                .startsWith(user.text("#decision .lead"))
                .contains(((List<?>) user.browser()
                                .evaluate(
                                        "[...document.querySelectorAll('#decision dd')].map(fact => fact.textContent)"))
                        .stream().map(fact -> squeezed((String) fact)).toList());
    }

    private void check(String name) throws IOException {
        user.browser().assertSound("http://127.0.0.1:" + served.client().port());
        if (Boolean.getBoolean("screenshots") && !user.keyboard()) {
            user.browser().screenshots("serve-" + name);
        }
        user.browser().resize(user.width());
    }

    private static String squeezed(String text) {
        return text.replaceAll("\\s+", " ").strip();
    }
}
