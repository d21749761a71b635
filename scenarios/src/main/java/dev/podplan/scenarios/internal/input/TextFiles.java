package dev.podplan.scenarios.internal.input;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Turns bytes into text, in the encodings that editors, shells and spreadsheets save. A .gz file is unpacked. */
public final class TextFiles {
    /** The limit for files that are read whole. */
    public static final int MAX_BYTES = 8 << 20;

    private static final int SNIFFED_BYTES = 1 << 16;
    /** The confidence that ICU gives to an encoding that is merely possible. */
    private static final int NO_EVIDENCE = 10;

    private TextFiles() {}

    /** The whole file, with Unix line ends. */
    public static String read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString());
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** As {@link #read(Path)}, for a stream that errors call by the given name. It is left open. */
    public static String read(InputStream in, String source) throws IOException {
        byte[] bytes = unpacked(in, source).readNBytes(MAX_BYTES + 1);
        BufferedReader reader = decoded(bytes, InputStream.nullInputStream(), source);
        if (bytes.length > MAX_BYTES) {
            throw new BadInputException(
                    new Location(source, 0), "", "is larger than the limit of 8 MiB. Is it the right file?");
        }
        StringWriter text = new StringWriter();
        reader.transferTo(text);
        return text.toString().replace("\r\n", "\n").replace('\r', '\n');
    }

    /** Enough of a file's beginning to tell what kind it is. */
    public static String head(Path file) {
        try (BufferedReader reader = open(file)) {
            CharBuffer head = CharBuffer.allocate(SNIFFED_BYTES);
            reader.read(head);
            return head.flip().toString();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** A file of any size, to be read a piece at a time. */
    public static BufferedReader open(Path file) throws IOException {
        InputStream in = Files.newInputStream(file);
        try {
            return open(in, file.toString());
        } catch (IOException | BadInputException e) {
            in.close();
            throw e;
        }
    }

    /** As {@link #open(Path)}, for a stream that errors call by the given name. */
    public static BufferedReader open(InputStream in, String source) throws IOException {
        // No BufferedInputStream: it asks how much is available, which fails on a pipe.
        InputStream bytes = unpacked(in, source);
        return decoded(bytes.readNBytes(SNIFFED_BYTES), bytes, source);
    }

    private static InputStream unpacked(InputStream in, String source) throws IOException {
        return source.endsWith(".gz") ? new GZIPInputStream(in, SNIFFED_BYTES) : in;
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
        } else if (cause instanceof EOFException || cause instanceof ZipException) {
            message =
                    "is not whole gzip, though its name ends in .gz. Copy it again, or rename it if it is already unpacked.";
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

    private static BufferedReader decoded(byte[] head, InputStream rest, String source) throws IOException {
        Optional<String> notText = FileKinds.adviceOnBinary(head);
        if (notText.isPresent()) {
            throw new BadInputException(new Location(source, 0), "", notText.get());
        }
        BufferedReader reader = new BufferedReader(
                new InputStreamReader(new SequenceInputStream(new ByteArrayInputStream(head), rest), charset(head)));
        reader.mark(1);
        if (reader.read() != '\uFEFF') {
            reader.reset();
        }
        return reader;
    }

    /**
     * ICU ranks the one-byte encodings by the letters of prose, which says nothing about a log or a table: it calls
     * plain ASCII Latin-1, and would garble the UTF-8 that follows the head. So Windows-1252 stands for them all, last.
     */
    private static Charset charset(byte[] head) {
        return Charset.forName(Stream.of(new CharsetDetector().setText(head).detectAll())
                .filter(match -> match.getConfidence() > NO_EVIDENCE)
                .map(CharsetMatch::getName)
                .filter(name -> name.matches("UTF-.*|Shift_JIS|EUC-.*|GB18030|Big5"))
                .findFirst()
                .orElse("windows-1252"));
    }
}
