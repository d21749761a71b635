package dev.podplan.reports.internal.files;

import dev.podplan.engine.internal.json.Json;
import dev.podplan.reports.internal.document.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what writing some files does to each file that is already in a folder.
 *
 * <p>A file is replaced or removed only where the manifest proves that podplan wrote it and nobody changed it. Say that
 * a user filled in deploy/create-cluster.json and plans again. If the new request is the one that was generated before,
 * theirs stays. If it differs, either file would be wrong to keep, so nothing is written and the user is told.
 */
final class FolderUpdate {
    private final Path folder;
    private final Collection<Path> inputs;
    private final Map<String, Manifest.Written> before;
    private final Map<String, Manifest.Written> after;

    /** The files of an answer that has no manifest. Any of them may have been edited, so all are moved aside. */
    private final Set<String> unproved;

    private final FileChanges changes = new FileChanges();
    private final Set<String> named = new HashSet<>();
    private final Set<String> moved = new TreeSet<>();
    private final Set<String> editedAndLeft = new TreeSet<>();
    private final Set<String> editedAndStale = new TreeSet<>();
    private final Set<String> inTheWay = new TreeSet<>();
    private final Set<String> inputsAtRisk = new TreeSet<>();

    FolderUpdate(Path folder, Collection<Path> inputs) {
        Optional<Manifest> manifest = Manifest.in(folder);
        this.folder = folder;
        this.inputs = inputs;
        this.before = manifest.map(Manifest::files).orElse(Map.of());
        this.after = new TreeMap<>(before);
        this.unproved = new TreeSet<>(manifest.isPresent() ? List.of() : OldFolder.files(folder));
        this.moved.addAll(unproved);
    }

    /** A file that will be written, with content that is not known yet. */
    void expect(String name) {
        named.add(name);
        if (!exists(name) || Files.isDirectory(folder.resolve(name))) {
            return;
        }
        guardInput(name);
        if (!before.containsKey(name)) {
            // In a folder without a manifest, nothing tells the user's files from podplan's.
            (unproved.isEmpty() ? inTheWay : moved).add(name);
        }
    }

    void write(String name, String text, boolean kept) {
        Path file = folder.resolve(name);
        Manifest.Written now = Manifest.Written.of(text, kept);
        Manifest.Written earlier = before.get(name);
        expect(name);
        after.put(name, now);
        if (now.matches(file)) {
            inTheWay.remove(name);
            moved.remove(name);
        } else if (earlier == null || !exists(name) || earlier.matches(file)) {
            changes.write(file, text);
        } else {
            (earlier.sha256().equals(now.sha256()) ? editedAndLeft : inTheWay).add(name);
        }
    }

    /** Takes out what the earlier answer wrote and this one does not. */
    void dropTheRest() {
        before.forEach((name, earlier) -> {
            if (named.contains(name) || earlier.kept()) {
                return;
            }
            if (earlier.matches(folder.resolve(name))) {
                guardInput(name);
                changes.remove(folder.resolve(name));
                after.remove(name);
            } else if (exists(name)) {
                editedAndStale.add(name);
            } else {
                after.remove(name);
            }
        });
    }

    /** Throws if the update would cost the user a file. */
    void check() {
        moved.forEach(this::guardInput);
        if (!inputsAtRisk.isEmpty()) {
            throw new WriteFailedException(
                    "cannot write to " + folder + ": that would replace or remove " + String.join(", ", inputsAtRisk)
                            + ", which this answer is made from. Nothing was changed. Choose another folder.");
        }
        if (!inTheWay.isEmpty()) {
            throw new WriteFailedException(
                    "cannot write to " + folder + ": that would overwrite " + String.join(", ", inTheWay)
                            + ", which you edited or podplan did not write. Nothing was changed. Choose another folder, or move "
                            + (inTheWay.size() == 1 ? "that file" : "those files") + " away.");
        }
    }

    /** Makes the changes, and returns what the user should know of them. */
    List<String> apply() {
        check();
        Path aside = Stream.iterate(1, number -> number + 1)
                .map(number -> folder.resolve(number == 1 ? "earlier" : "earlier-" + number))
                .filter(place -> !Files.exists(place, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
        moved.forEach(name -> changes.move(folder.resolve(name), aside.resolve(name)));
        changes.write(folder.resolve(Manifest.NAME), Json.write(new Manifest(Version.FORMAT, after)))
                .apply();
        Stream.concat(before.keySet().stream(), moved.stream())
                .map(name -> folder.resolve(name).getParent())
                .distinct()
                .forEach(this::removeIfEmpty);
        List<String> notes = new ArrayList<>();
        note(
                notes,
                "Moved ",
                moved,
                " to " + aside + ", since an earlier release wrote them and they may have been edited.");
        note(notes, "Left ", editedAndLeft, " as you edited it, since this answer would write the same as before.");
        note(notes, "Left ", editedAndStale, ", which you edited. It belongs to an earlier answer, not to this one.");
        return notes;
    }

    private static void note(List<String> notes, String verb, Set<String> names, String rest) {
        if (!names.isEmpty()) {
            notes.add(verb + String.join(", ", names) + rest);
        }
    }

    /** Deleting a folder fails, harmlessly, while anything is in it. */
    private void removeIfEmpty(@Nullable Path subfolder) {
        if (subfolder != null && Files.isDirectory(subfolder, LinkOption.NOFOLLOW_LINKS)) {
            subfolder.toFile().delete();
        }
    }

    private boolean exists(String name) {
        return Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS);
    }

    private void guardInput(String name) {
        if (inputs.stream().anyMatch(input -> isSameFile(input, folder.resolve(name)))) {
            inputsAtRisk.add(name);
        }
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException missing) {
            return false;
        }
    }
}
