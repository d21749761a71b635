package dev.podplan.serve.internal;

import dev.podplan.api.internal.PlanningService;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.FileKinds;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.scenario.ScenarioText;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** The served folder: its scenarios, and the only files that the page writes. */
final class Folder {
    /** Beside the scenario, where dropped files are kept for it to name. */
    static final String DROPPED = "dropped";

    private static final Pattern SCENARIO_NAME =
            Pattern.compile("(?i)[^./\\\\\\p{Cc}][^/\\\\\\p{Cc}]{0,120}\\.(ya?ml|json)");

    /** A home folder on a cluster may hold millions of files. */
    private static final int MOST_VISITED = 2000;

    private static final int MOST_LISTED = 60;

    private final Path root;
    private final PlanningService service;

    /** What each file held when it was last opened or saved here. */
    private final Map<Path, String> seen = new HashMap<>();

    private boolean closed;

    Folder(Path root, PlanningService service) {
        this.root = root;
        this.service = service;
    }

    Path root() {
        return root;
    }

    /** By their paths from the root, the nearest first. */
    List<String> scenarios() {
        List<String> found = new ArrayList<>();
        Deque<Path> waiting = new ArrayDeque<>(List.of(root));
        int visited = 0;
        while (!waiting.isEmpty() && visited < MOST_VISITED && found.size() < MOST_LISTED) {
            List<Path> entries = entries(waiting.remove(), MOST_VISITED - visited);
            visited += entries.size();
            for (Path entry : entries) {
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    waiting.add(entry);
                } else if (isScenario(entry)) {
                    found.add(root.relativize(entry).toString());
                }
            }
        }
        return found.stream().limit(MOST_LISTED).toList();
    }

    synchronized ScenarioText open(String path) {
        Path file = service.allowed(root.resolve(path).normalize());
        String text = TextFiles.read(file);
        seen.put(file, text);
        return new ScenarioText(text, String.valueOf(file.getFileName()), file.resolveSibling(""));
    }

    /** Whether the file was last seen with just this text. */
    synchronized boolean holds(ScenarioText scenario) {
        return scenario.text().equals(seen.get(scenario.directory().resolve(scenario.name())));
    }

    /**
     * Saves beside the scenario, so that its paths still hold.
     *
     * @param replace whether a file of that name is this scenario's own. Even then it must not have changed on disk
     */
    synchronized ScenarioText save(ScenarioText scenario, String name, boolean replace) {
        Location place = new Location(name, 0);
        if (!SCENARIO_NAME.matcher(name).matches()) {
            throw new BadInputException(
                    place, "", "cannot be saved. Give a name like scenario.yaml, without a folder.");
        }
        Path file = writable(scenario.directory().resolve(name));
        try {
            if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                create(file, scenario.text().getBytes(StandardCharsets.UTF_8));
            } else if (!replace) {
                throw new BadInputException(
                        place, "", "is there already, so it was left as it is. Choose another name.");
            } else if (TextFiles.read(file).equals(seen.get(file))) {
                overwrite(file.toRealPath(), scenario.text());
            } else {
                throw new BadInputException(
                        place,
                        "",
                        "has changed on disk, so it was left as it is. Save under another name, or open it again.");
            }
        } catch (IOException e) {
            throw unwritable(place, e);
        }
        seen.put(file, scenario.text());
        return new ScenarioText(scenario.text(), name, scenario.directory());
    }

    /** A dropped file where it is kept, and whether the same one was there before. */
    record Kept(Path file, boolean known) {}

    /** Under a harmless form of its name, with a number before that where another file has it. */
    synchronized Kept keep(Path directory, String given, byte[] bytes) {
        String name = given.replaceFirst("(?s).*[/\\\\]", "")
                .replaceAll("[^\\p{L}\\p{N}._-]", "_")
                .replaceFirst("^[.-]*", "");
        name = name.isEmpty() ? "file" : name.substring(Math.max(0, name.length() - 60));
        try {
            Path dropped = Files.createDirectories(writable(directory.resolve(DROPPED)));
            for (int number = 1; ; number++) {
                Path file = dropped.resolve(number == 1 ? name : number + "-" + name);
                if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                    return new Kept(create(file, bytes), false);
                }
                if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                        && Files.size(file) == bytes.length
                        && Arrays.equals(Files.readAllBytes(file), bytes)) {
                    return new Kept(file, true);
                }
            }
        } catch (IOException e) {
            throw unwritable(new Location(DROPPED + "/" + name, 0), e);
        }
    }

    /** Takes back a file that was of no use, and its folder if that leaves it empty. */
    synchronized void discard(Kept kept) {
        if (!kept.known() && kept.file().toFile().delete()) {
            boolean unused = kept.file().resolveSibling("").toFile().delete();
        }
    }

    /** Waits for a write that is under way, and allows no other. */
    synchronized void close() {
        closed = true;
    }

    private Path writable(Path path) {
        if (closed) {
            throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE, "podplan serve is stopping, so nothing was written.");
        }
        return service.allowed(path);
    }

    /** By a rename, so that the file is never half written. It fails if the name has been taken since. */
    private static Path create(Path file, byte[] bytes) throws IOException {
        Path next = file.resolveSibling(".podplan" + UUID.randomUUID() + ".tmp");
        try {
            return Files.move(Files.write(next, bytes, StandardOpenOption.CREATE_NEW), file);
        } finally {
            Files.deleteIfExists(next);
        }
    }

    /** By a rename too. The copy brings the file's permissions along. */
    private static void overwrite(Path file, String text) throws IOException {
        Path next = Files.createTempFile(file.resolveSibling(""), ".podplan", ".tmp");
        try {
            Files.copy(file, next, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            Files.writeString(next, text);
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(next);
        }
    }

    private static BadInputException unwritable(Location place, IOException cause) {
        return new BadInputException(
                place,
                "",
                "cannot be written (" + cause.getClass().getSimpleName().replace("Exception", "")
                        + "). Check that the folder is yours to write to, and that its disk has room.");
    }

    private boolean isScenario(Path file) {
        try {
            return SCENARIO_NAME.matcher(String.valueOf(file.getFileName())).matches()
                    && FileKinds.isScenario(TextFiles.head(service.allowed(file)));
        } catch (BadInputException e) {
            return false;
        }
    }

    /** Without the hidden ones; none where the folder cannot be read. */
    private static List<Path> entries(Path directory, int most) {
        try (DirectoryStream<Path> all = Files.newDirectoryStream(directory, "[!.]*")) {
            return StreamSupport.stream(all.spliterator(), false)
                    .limit(most)
                    .sorted()
                    .toList();
        } catch (IOException | DirectoryIteratorException e) {
            return List.of();
        }
    }
}
