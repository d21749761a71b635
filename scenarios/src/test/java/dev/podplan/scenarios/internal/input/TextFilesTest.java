package dev.podplan.scenarios.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16LE,false", "UTF-16BE,true", "windows-1252,false"})
    void readsEveryCommonEncoding(String charset, boolean marked) throws IOException {
        Path file = Files.writeString(
                folder.resolve("f"), (marked ? "\uFEFF" : "") + "a: caf\u00e9\r\nb: 1\r", Charset.forName(charset));

        assertThat(TextFiles.read(file)).isEqualTo("a: caf\u00e9\nb: 1\n");
        try (BufferedReader reader = TextFiles.open(file)) {
            assertThat(reader.lines()).containsExactly("a: caf\u00e9", "b: 1");
        }
    }

    @Test
    void saysWhyAFileCannotBeRead() throws IOException {
        Path large = Files.write(folder.resolve("large"), new byte[TextFiles.MAX_BYTES + 1]);
        Path workbook = Files.writeString(folder.resolve("runs.xlsx"), "PK\u0003\u0004");

        assertThatThrownBy(() -> TextFiles.read(large)).hasMessageContaining("8 MiB");
        assertThatThrownBy(() -> TextFiles.read(workbook)).hasMessageContaining("Save it as CSV");
        assertThatThrownBy(() -> TextFiles.read(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> TextFiles.read(folder.resolve("none"))).hasMessageContaining("no such file");
    }
}
