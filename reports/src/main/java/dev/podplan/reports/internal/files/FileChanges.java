package dev.podplan.reports.internal.files;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Changes to several files that are made together. All new content is first written whole under other names, so a full
 * disk leaves the earlier files as they were, and a program that is told to stop finishes the changes first.
 */
public final class FileChanges {
    private final Map<Path, byte[]> writes = new LinkedHashMap<>();
    private final Map<Path, Path> moves = new LinkedHashMap<>();
    private final List<Path> removals = new ArrayList<>();

    public FileChanges write(Path file, String text) {
        writes.put(file, text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    /** Moves are made before any file takes its new content. */
    void move(Path file, Path target) {
        moves.put(file, target);
    }

    void remove(Path file) {
        removals.add(file);
    }

    public void apply() {
        uninterrupted(this::make);
    }

    /** Ctrl-C runs the shutdown hooks and ends the program when they return, so this one waits for the work. */
    static void uninterrupted(Runnable work) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        Thread hook = new Thread(done::join);
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException stopping) {
            throw new WriteFailedException("nothing was written, since the program is being stopped.", stopping);
        }
        try {
            work.run();
        } finally {
            done.complete(null);
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
            } catch (IllegalStateException stopping) {
                // The hook is running, and has just been let go.
            }
        }
    }

    private void make() {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        Path current = Path.of("");
        try {
            for (Map.Entry<Path, byte[]> write : writes.entrySet()) {
                current = write.getKey();
                makeFolderFor(current);
                if (Files.isDirectory(current)) {
                    throw new FileSystemException(null, null, "a folder has that name");
                }
                // Not a temporary file of the JDK's, which only its owner could read afterwards.
                Path draft = current.resolveSibling("." + current.getFileName() + "."
                        + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
                try (FileChannel channel =
                        FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                    drafts.put(current, draft);
                    for (ByteBuffer bytes = ByteBuffer.wrap(write.getValue()); bytes.hasRemaining(); ) {
                        channel.write(bytes);
                    }
                    channel.force(true);
                }
            }
            for (Map.Entry<Path, Path> move : moves.entrySet()) {
                current = move.getValue();
                makeFolderFor(current);
                Files.move(move.getKey(), current);
            }
            for (Path file : removals) {
                current = file;
                Files.deleteIfExists(file);
            }
            for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
                current = draft.getKey();
                Files.move(draft.getValue(), current, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            drafts.values().forEach(draft -> draft.toFile().delete());
            throw new WriteFailedException(
                    "cannot write " + current + ": " + reason(e)
                            + ". Earlier files are whole. Choose another place, or make room.",
                    e);
        }
    }

    private static void makeFolderFor(Path file) throws IOException {
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        // Some releases of Java 17 refuse to "create" a link to a folder.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
    }

    private static String reason(IOException e) {
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileAlreadyExistsException existing) {
            return existing.getFile() + " is a file, not a folder";
        }
        return Objects.requireNonNullElse(
                e instanceof FileSystemException fault ? fault.getReason() : e.getMessage(),
                "the folder cannot be made");
    }
}
