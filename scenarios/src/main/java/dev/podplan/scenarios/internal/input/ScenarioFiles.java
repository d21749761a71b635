package dev.podplan.scenarios.internal.input;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The files that a scenario may name, and those of them that it has opened. Threads may share it. */
public final class ScenarioFiles {
    private final Path directory;
    private final Predicate<Path> allowed;
    private final Set<Path> opened;

    private ScenarioFiles(Path directory, Predicate<Path> allowed, Set<Path> opened) {
        this.directory = directory;
        this.allowed = allowed;
        this.opened = opened;
    }

    /** Any file, with relative paths counted from this folder. */
    public static ScenarioFiles in(Path directory) {
        return new ScenarioFiles(directory, file -> true, ConcurrentHashMap.newKeySet());
    }

    /** The test is given each absolute path before anything is asked of the file system; it must follow links itself. */
    public ScenarioFiles confinedTo(Predicate<Path> test) {
        return new ScenarioFiles(directory, allowed.and(test), opened);
    }

    public Path directory() {
        return directory;
    }

    /** The file that the text names, which is about to be read. Throws {@link BadValueException} if it cannot be. */
    public Path open(String text) {
        Path path = resolve(text);
        if (!Files.exists(path)) {
            throw new BadValueException("is no file: looked for " + path + ". Paths are relative to the scenario.");
        }
        return noted(path);
    }

    /** Where the text points, whether or not anything is there. Throws {@link BadValueException} if that is not allowed. */
    public Path resolve(String text) {
        try {
            Path path = directory.resolve(text.strip());
            if (!allowed.test(path.toAbsolutePath())) {
                throw new BadValueException(
                        "lies outside the files that may be opened here. Move it beside the scenario.");
            }
            return path;
        } catch (InvalidPathException e) {
            throw new BadValueException("is not a path.");
        }
    }

    /** Counts a file among those opened. */
    public Path noted(Path file) {
        opened.add(file.toAbsolutePath());
        return file;
    }

    public List<Path> opened() {
        return opened.stream().sorted().toList();
    }
}
