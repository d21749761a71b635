package dev.podplan.reports.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFolderTest {
    private static final String OLD_RESULT = "{\n  \"version\": 1,\n  \"podplan\": \"0.1.0\"\n}\n";

    @TempDir
    Path folder;

    private OutputFolder.Receipt write(String... namesAndTexts) {
        Map<String, String> files = new LinkedHashMap<>();
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            files.put(namesAndTexts[i], namesAndTexts[i + 1]);
        }
        return new OutputFolder(folder, List.of()).write(files);
    }

    private Path put(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    /** Every file but the manifest, as {@code name=text}. */
    private List<String> contents() throws IOException {
        List<String> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.endsWith(Manifest.NAME))
                    .sorted()
                    .toList()) {
                found.add(folder.relativize(file).toString().replace('\\', '/') + "=" + Files.readString(file));
            }
        }
        return found;
    }

    @Test
    void aSecondAnswerReplacesTheFirstAndLeavesTheUsersOwnFiles() throws IOException {
        write("a", "1", "b", "1", "deploy/c", "1");
        put("notes", "mine");

        assertThat(write("a", "2").notes()).isEmpty();
        assertThat(contents()).containsExactly("a=2", "notes=mine");
        assertThat(folder.resolve("deploy")).doesNotExist();
    }

    @Test
    void anEditedFileStaysWhereTheAnswerHasNotChangedIt() throws IOException {
        write("a", "1", "deploy/c", "REPLACE-ME");
        put("deploy/c", "filled in");

        assertThat(write("a", "2", "deploy/c", "REPLACE-ME").notes())
                .singleElement()
                .asString()
                .contains("Left deploy/c");
        assertThat(write("a", "3").notes()).singleElement().asString().contains("deploy/c", "an earlier answer");
        assertThat(contents()).containsExactly("a=3", "deploy/c=filled in");
    }

    @Test
    void anEditedOrForeignFileInTheWayStopsEverything() throws IOException {
        write("a", "1", "b", "1", "stale", "1");
        put("b", "edited");
        put("c", "mine");
        String manifest = Files.readString(folder.resolve(Manifest.NAME));

        assertThatThrownBy(() -> write("a", "2", "b", "2", "c", "2"))
                .isInstanceOf(WriteFailedException.class)
                .hasMessageContainingAll(
                        "overwrite b, c,", "Nothing was changed", "Choose another folder, or move those files away");
        assertThat(contents()).containsExactly("a=1", "b=edited", "c=mine", "stale=1");
        assertThat(folder.resolve(Manifest.NAME)).hasContent(manifest);
    }

    @Test
    void aLinkInPlaceOfAFileIsTheUsers() throws IOException {
        write("a", "1");
        Files.move(folder.resolve("a"), folder.resolve("real"));
        Files.createSymbolicLink(folder.resolve("a"), folder.resolve("real"));

        assertThatThrownBy(() -> write("a", "2")).hasMessageContaining("overwrite a,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"result.json", "stale"})
    void anInputIsNeitherReplacedNorRemovedUnderAnyName(String name, @TempDir Path elsewhere) throws IOException {
        write("result.json", "1", "stale", "1");
        Path link = Files.createSymbolicLink(elsewhere.resolve("input"), folder.resolve(name));
        OutputFolder out = new OutputFolder(folder, List.of(link));

        assertThatThrownBy(() -> out.check(List.of())).hasMessageContaining("replace or remove " + name);
        assertThatThrownBy(() -> out.write(Map.of("result.json", "2")))
                .hasMessageContaining("replace or remove " + name);
        assertThat(contents()).containsExactly("result.json=1", "stale=1");
    }

    @Test
    void aKeptFileOutlastsLaterAnswersAndMayBeTheirInput() throws IOException {
        new OutputFolder(folder, List.of()).keep("offerings.json", "1");
        write("a", "1");
        new OutputFolder(folder, List.of()).keep("offerings.json", "2");
        new OutputFolder(folder, List.of(folder.resolve("offerings.json"))).write(Map.of("b", "1"));

        assertThat(contents()).containsExactly("b=1", "offerings.json=2");
    }

    @Test
    void theFilesOfAnEarlierReleaseAreMovedAside() throws IOException {
        for (String name : List.of(
                "report.md",
                "frontier.csv",
                "deploy/create-cluster.json",
                "deploy/mine.sh",
                "offerings.json",
                "earlier/x")) {
            put(name, "old");
        }
        put("result.json", OLD_RESULT);
        put("bill.csv", "same");
        put("deploy/sft.sbatch", "# Written by podplan");

        assertThat(write("result.json", "new", "report.md", "new", "bill.csv", "same")
                        .notes())
                .singleElement()
                .asString()
                .contains("earlier-2");
        assertThat(contents())
                .containsExactlyInAnyOrder(
                        "result.json=new",
                        "report.md=new",
                        "bill.csv=same",
                        "offerings.json=old",
                        "deploy/mine.sh=old",
                        "earlier/x=old",
                        "earlier-2/result.json=" + OLD_RESULT,
                        "earlier-2/report.md=old",
                        "earlier-2/frontier.csv=old",
                        "earlier-2/deploy/create-cluster.json=old",
                        "earlier-2/deploy/sft.sbatch=# Written by podplan");
    }

    @Test
    void aManifestThatNamesAFileOutsideItsFolderProvesNothing() throws IOException {
        OutputFolder inner = new OutputFolder(folder.resolve("out"), List.of());
        inner.write(Map.of("a", "1"));
        put("a", "1");
        put(
                "out/" + Manifest.NAME,
                Files.readString(folder.resolve("out/" + Manifest.NAME)).replace("\"a\"", "\"../a\""));

        inner.write(Map.of("b", "1"));

        assertThat(contents()).containsExactly("a=1", "out/a=1", "out/b=1");
    }

    @Test
    void aFailureLeavesEveryEarlierFileAndNoDraft() throws IOException {
        write("a", "old", "stale", "old");
        Files.createDirectory(folder.resolve("b"));

        assertThatThrownBy(() -> write("a", "new", "b", "new"))
                .isInstanceOf(WriteFailedException.class)
                .hasMessageContaining("a folder has that name");
        assertThat(contents()).containsExactly("a=old", "stale=old");
    }

    @Test
    void saysWhenTheFolderIsAFile() throws IOException {
        Path file = put("out", "mine");

        assertThatThrownBy(() -> new OutputFolder(file, List.of()).write(Map.of("a", "")))
                .hasMessageContaining("is a file, not a folder");
        assertThat(file).hasContent("mine");
    }

    @Test
    void writesThroughALinkToAFolder() throws IOException {
        Path real = Files.createDirectory(folder.resolve("real"));
        new OutputFolder(Files.createSymbolicLink(folder.resolve("link"), real), List.of())
                .write(Map.of("a", "1", "more/b", "2"));

        assertThat(real.resolve("a")).hasContent("1");
        assertThat(real.resolve("more/b")).hasContent("2");
    }

    @Test
    void aProgramThatIsStoppedFinishesTheWriteUnderWayAndBeginsNoOther() throws IOException, InterruptedException {
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Stopped.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(program.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("nothing was written");
        assertThat(program.waitFor()).isEqualTo(130);
        assertThat(contents()).containsExactly("under-way=");
    }

    /** Is told to stop, as by Ctrl-C, in the middle of a write. */
    static final class Stopped {
        public static void main(String[] args) {
            CompletableFuture<Void> stopping = new CompletableFuture<>();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> stopping.complete(null)));
            FileChanges.uninterrupted(() -> {
                new Thread(() -> System.exit(130)).start();
                stopping.join();
                try {
                    new FileChanges().write(Path.of(args[0], "too-late"), "").apply();
                } catch (WriteFailedException refused) {
                    System.out.println(refused.getMessage());
                }
                try {
                    Files.createFile(Path.of(args[0], "under-way"));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }
}
