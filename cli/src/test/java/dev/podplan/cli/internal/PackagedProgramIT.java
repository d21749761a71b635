package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.podplan.engine.internal.Shared;
import dev.podplan.reports.internal.document.Version;
import dev.podplan.serve.internal.Client;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive, unpacked outside the checkout and run from an empty folder. */
@DisabledOnOs(OS.WINDOWS)
class PackagedProgramIT {
    private static final String NAME = "podplan-" + Version.NUMBER;
    private static final Path TARGET = Shared.root().resolve("cli/target");
    private static final String BUILD_JAVA = System.getProperty("java.home");

    /** In bytes. Anything shorter than 0BSD is a pointer to a licence, and not its text. */
    private static final int SHORTEST_LICENCE = 500;

    @TempDir
    static Path unpacked;

    @TempDir
    Path empty;

    @BeforeAll
    static void unpack() throws Exception {
        Path folder = Files.createDirectory(unpacked.resolve("with space"));
        Process tar = new ProcessBuilder(
                        "tar", "-xzf", TARGET.resolve(NAME + ".tar.gz").toString(), "-C", folder.toString())
                .start();
        assertThat(tar.waitFor()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void runsOnTheBuildsJavaAndOnJava25(boolean newest) throws Exception {
        String java = newest ? java25() : BUILD_JAVA;

        assertThat(succeeds(java, "podplan --help")).contains("Usage: podplan");
        assertThat(succeeds(java, "podplan completion")).contains("complete -F _complete_podplan");
        assertThat(succeeds(java, "podplan prices --format csv")).contains("ml.p5.48xlarge");
        assertThat(succeeds(java, "podplan plan \"$EXAMPLES/llama-70b.yaml\"")).startsWith("Ask AWS to quote");
    }

    /** The archive's launcher, and the one that ./podplan runs in a checkout. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void servesThePageUntilCtrlC(boolean checkout) throws Exception {
        Path err = unpacked.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder(
                        (checkout ? TARGET.resolve("podplan") : home())
                                .resolve("bin/podplan")
                                .toString(),
                        "serve",
                        "--port",
                        "0",
                        "--no-browser")
                .directory(empty.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        BUILD_JAVA,
                        "PODPLAN_HOME",
                        unpacked.resolve("home").toString()));
        Process server = builder.start();
        try {
            String address = server.inputReader().readLine();
            assertThat(address).as(Files.readString(err)).matches("http://127\\.0\\.0\\.1:\\d+/\\?token=\\w{32,}");
            Client client = new Client(address);
            assertThat(client.send("GET", address.substring(address.indexOf("/?")), "")
                            .body())
                    .contains("/page.js");
            assertThat(List.of("/htmx.js", "/page.js", "/page.css", "/icon.svg", "/page/scenarios"))
                    .allMatch(path -> client.send("GET", path, "").status() == 200);
            // This leaves a long search under way.
            assertThat(client.act("example", "llama-405b").body())
                    .contains("llama-3.1-405b", "data-status=\"working\"");

            // A build that runs in the background passes its deafness to Ctrl-C on to every program that it starts.
            boolean deaf =
                    new ProcessBuilder("sh", "-c", "kill -INT $$").start().waitFor() == 0;
            new ProcessBuilder("sh", "-c", "kill -" + (deaf ? "TERM " : "INT ") + server.pid())
                    .start()
                    .waitFor();
            assertThat(server.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(err).content().doesNotContain("error", "Exception", "WARN", "SLF4J", client.token());
            assertThat(empty).isEmptyDirectory();
        } finally {
            server.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "plan --model llama-3.1-8b --tokens 1B --nodes 1 --runs 10 --out out"})
    void noOtherCommandLoadsTheWebServer(String command) throws Exception {
        succeeds(BUILD_JAVA, "PODPLAN_JAVA_OPTS=-Xlog:class+load:file=loaded podplan " + command);

        assertThat(Files.readAllLines(empty.resolve("loaded")))
                .anyMatch(line -> line.contains(" picocli.CommandLine "))
                .noneMatch(line -> line.matches(".*] (io\\.javalin|org\\.eclipse\\.jetty|jakarta|kotlin)\\..*"));
    }

    @Test
    void namesThatAreNotAsciiWorkInTheCLocale() throws Exception {
        // The shell spells the name, so that this JVM's own locale does not matter.
        Run run = shell(
                BUILD_JAVA,
                "n=$(printf '\\346\\235\\261'); podplan prices --out \"$n\" && grep -q '<h1>' \"$n/report.html\"");

        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.err()).contains("\u6771");
    }

    @Test
    void aFullDiskUnderStdoutIsAnError() throws Exception {
        assumeTrue(Files.exists(Path.of("/dev/full")), "needs /dev/full");

        assertThat(shell(BUILD_JAVA, "podplan --help > /dev/full"))
                .isEqualTo(
                        new Run(2, "", "error: the output is incomplete: stdout was closed, or its disk is full.\n"));
    }

    @Test
    void aWriteThatFailsHalfWayLeavesTheEarlierReport() throws Exception {
        succeeds(BUILD_JAVA, "podplan prices --region ap-northeast-1 --out out");
        Path report = empty.resolve("out/report.html");
        String earlier = Files.readString(report);
        String[] files = empty.resolve("out").toFile().list();

        Run run = shell(BUILD_JAVA, "ulimit -f 2; podplan prices --out out 2>&1 > /dev/null | tail -n 1");

        assertThat(run.out()).contains("error: cannot write out/report.html", "Earlier files are whole");
        assertThat(Files.readString(report)).isEqualTo(earlier);
        assertThat(empty.resolve("out").toFile().list()).containsExactlyInAnyOrder(files);
    }

    @Test
    void theZipHoldsBothLaunchersTheDocsAndTheNotices() throws IOException {
        try (ZipFile zip = new ZipFile(TARGET.resolve(NAME + ".zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName).map(name -> name.substring(NAME.length() + 1)))
                    .contains(
                            "bin/podplan",
                            "bin/podplan.cmd",
                            "lib/podplan-cli.jar",
                            "docs/install.md",
                            "LICENSE",
                            "THIRD-PARTY.txt")
                    .noneMatch(name -> name.matches("lib/(jmh|junit|selenium).*"));
        }
        assertThat(home().resolve("THIRD-PARTY.txt"))
                .content()
                .contains("picocli", "tablesaw", "javalin", "jetty", "htmx")
                .doesNotContain("Unknown license");
    }

    /** A licence that names a copyright holder, as MIT and BSD do, has no standard text: the library needs its own. */
    @Test
    void everyLibraryHasItsLicenceInFullAndItsNotices() throws IOException {
        Path licences = home().resolve("licenses");
        List<String> listing = Files.readAllLines(home().resolve("THIRD-PARTY.txt"));
        List<Path> jars = files(home().resolve("lib")).stream()
                .filter(jar -> !jar.getFileName().toString().startsWith("podplan-"))
                .toList();

        assertThat(jars).isNotEmpty().allSatisfy(jar -> {
            String name = jar.getFileName().toString().replaceFirst("\\.jar$", "");
            Path own = licences.resolve(name);
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.getName().matches("(?i).*(license|notice)(\\.txt|\\.md)?")) {
                        assertThat(own.resolve(entry.getName()))
                                .hasBinaryContent(zip.getInputStream(entry).readAllBytes());
                    }
                }
            }
            Stream<Path> standard = listing.stream()
                    .filter(line -> line.contains(":" + name + ":"))
                    .flatMap(line ->
                            Pattern.compile("\\(([\\w.-]+)\\)").matcher(line).results())
                    .map(licence -> licences.resolve(licence.group(1) + ".txt"));
            Stream<Path> shipped = files(own).stream()
                    .filter(file -> file.getFileName().toString().contains("LICENSE"));
            assertThat(Stream.concat(standard, shipped))
                    .as("the licence of %s; add its text to cli/src/dist/licenses", name)
                    .anyMatch(text -> text.toFile().length() > SHORTEST_LICENCE);
        });
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> found = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            return found.filter(Files::isRegularFile).toList();
        }
    }

    private String succeeds(String java, String command) throws Exception {
        Run run = shell(java, command);
        assertThat(run.code()).as(run.err()).isZero();
        assertThat(run.err()).doesNotContain("WARNING", "Exception");
        return run.out();
    }

    /** Runs in the C locale, with podplan on the PATH and its examples in $EXAMPLES. */
    private Run shell(String java, String command) throws Exception {
        Path out = unpacked.resolve("stdout");
        Path err = unpacked.resolve("stderr");
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", command)
                .directory(empty.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        home().resolve("bin") + File.pathSeparator + System.getenv("PATH"),
                        "EXAMPLES",
                        home().resolve("scenarios/examples").toString(),
                        "JAVA_HOME",
                        java,
                        "LC_ALL",
                        "C",
                        "PODPLAN_HOME",
                        unpacked.resolve("home").toString()));
        Process process = builder.start();
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).as(command + " ends").isTrue();
        return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    private static Path home() {
        return unpacked.resolve("with space").resolve(NAME);
    }

    private static String java25() {
        Optional<String> home = Optional.ofNullable(System.getenv("JAVA25_HOME"))
                .or(() -> Stream.ofNullable(new File("/usr/lib/jvm").listFiles())
                        .flatMap(Arrays::stream)
                        .filter(folder ->
                                folder.getName().matches(".*\\b25\\b.*") && new File(folder, "bin/java").canExecute())
                        .map(File::toString)
                        .findFirst());
        assumeTrue(home.isPresent(), "needs Java 25: set JAVA25_HOME");
        return home.orElseThrow();
    }
}
