package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.Shared;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Holds an output to the copy of it that is stored with the tests, so that a change shows what it moved. Run the tests
 * with {@code -Dgolden.update} to store the new outputs, and read the difference before committing it.
 */
final class Golden {
    private static final Path FILES = Shared.root().resolve("cli/src/test/resources/golden");
    private static final Pattern LONG_DECIMAL = Pattern.compile("\\d+\\.\\d{6,}");

    /** Processors differ in the last bits of exp and log, so only this many digits are held. */
    private static final MathContext DIGITS = new MathContext(7);

    private Golden() {}

    static void check(String name, String output) throws IOException {
        String text = LONG_DECIMAL
                .matcher(name.endsWith(".json") ? folded(output) : output)
                .replaceAll(number -> new BigDecimal(number.group())
                        .round(DIGITS)
                        .stripTrailingZeros()
                        .toPlainString())
                .replace("\r\n", "\n");
        check(FILES.resolve(name), text);
    }

    static void check(Path file, String text) throws IOException {
        if (System.getProperty("golden.update") != null) {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        }
        assertThat(file).usingCharset("UTF-8").hasContent(text);
    }

    /** What lies more than two levels deep stays on its parent's line, so that each plan of a list takes one. */
    private static String folded(String json) {
        return json.replaceAll("\n {5,}|\n {4}(?=[}\\]])", " ");
    }
}
