package dev.podplan.scenarios.internal.input;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Opens text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark, or Windows-1252. */
public final class TextFiles {
    /** The limit for files that are read whole. */
    public static final int MAX_BYTES = 8 << 20;

    private static final int SNIFFED_BYTES = 1 << 16;

    private TextFiles() {}

    /** The whole file, with Unix line ends. */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadInputException(
                        whole(file), "", "is larger than the limit of 8 MiB. Is it the right file?");
            }
            String text = new String(bytes, charset(bytes, true));
            if (text.startsWith("PK\u0003\u0004") || text.startsWith("\u001f\u2039")) {
                throw new BadInputException(
                        whole(file), "", "is a workbook or an archive, not text. Save it as CSV, or unpack it.");
            }
            return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                    .replace("\r\n", "\n")
                    .replace('\r', '\n');
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** A file of any size, to be read a piece at a time. */
    public static BufferedReader open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            // No BufferedInputStream: it asks how much is available, which fails on a pipe.
            byte[] head = in.readNBytes(SNIFFED_BYTES);
            BufferedReader reader = new BufferedReader(new InputStreamReader(
                    new SequenceInputStream(new ByteArrayInputStream(head), in),
                    charset(head, head.length < SNIFFED_BYTES)));
            reader.mark(1);
            if (reader.read() != '\uFEFF') {
                reader.reset();
            }
            return reader;
        } catch (IOException e) {
            in.close();
            throw e;
        }
    }

    /** A file bundled with the program, by its name under {@code catalog/}. */
    public static String bundled(String name) {
        try (InputStream in = TextFiles.class.getResourceAsStream("/dev/podplan/catalog/" + name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static BadInputException unreadable(Path file, IOException cause) {
        String message;
        if (cause instanceof NoSuchFileException) {
            message = "no such file. Check the path.";
        } else if (Files.isDirectory(file)) {
            message = "is a folder. Name a file in it.";
        } else {
            message = "cannot be read: "
                    + (cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage());
        }
        return new BadInputException(whole(file), "", message);
    }

    public static Location whole(Path file) {
        return new Location(file.toString(), 0);
    }

    private static Charset charset(byte[] bytes, boolean complete) {
        if (bytes.length >= 2) {
            if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || (bytes[0] != 0 && bytes[1] == 0)) {
                return StandardCharsets.UTF_16LE;
            }
            if ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || (bytes[0] == 0 && bytes[1] != 0)) {
                return StandardCharsets.UTF_16BE;
            }
        }
        boolean utf8 = !StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), complete)
                .isError();
        return utf8 ? StandardCharsets.UTF_8 : Charset.forName("windows-1252");
    }
}
