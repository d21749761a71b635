package dev.podplan.reports.internal.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFolderTest {
    @TempDir
    Path folder;

    @Test
    void aFailureLeavesEveryEarlierFileAndNoDraft() throws IOException {
        Files.writeString(folder.resolve("a"), "old");
        Files.createDirectory(folder.resolve("b"));

        assertThatThrownBy(() -> new OutputFolder(folder).write(new TreeMap<>(Map.of("a", "new", "b", "new"))))
                .isInstanceOf(WriteFailedException.class)
                .hasMessageContaining("a folder has that name");
        assertThat(folder.resolve("a")).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void saysWhenTheFolderIsAFile() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), "mine");

        assertThatThrownBy(() -> new OutputFolder(file).write(Map.of("a", "")))
                .hasMessageContaining("is a file, not a folder");
        assertThat(file).hasContent("mine");
    }

    @Test
    void writesThroughALinkToAFolder() throws IOException {
        Path real = Files.createDirectory(folder.resolve("real"));

        new OutputFolder(Files.createSymbolicLink(folder.resolve("link"), real)).write(Map.of("a", "1", "more/b", "2"));

        assertThat(real.resolve("a")).hasContent("1");
        assertThat(real.resolve("more/b")).hasContent("2");
    }
}
