package dev.podplan.reports.internal.files;

import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.units.Hashes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What podplan wrote into a folder, which is how it later tells its own unedited files from the user's.
 *
 * @param files by name, with {@code /} between folders
 */
record Manifest(int version, Map<String, Written> files) {
    static final String NAME = ".podplan.json";

    /** A manifest can be edited too, so no name in it may lead out of its folder. */
    private static final Pattern SAFE_NAME = Pattern.compile("(\\w+/)?\\w[\\w.-]*");

    /** {@code kept} marks a file that later answers leave in place, such as the replies from AWS. */
    record Written(String sha256, boolean kept) {
        static Written of(String text, boolean kept) {
            return new Written(Hashes.sha256(text.getBytes(StandardCharsets.UTF_8)), kept);
        }

        /** podplan writes no links, so a link is always the user's. */
        boolean matches(Path file) {
            try {
                return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                        && Files.size(file) < 1 << 30
                        && Hashes.sha256(Files.readAllBytes(file)).equals(sha256);
            } catch (IOException unreadable) {
                return false;
            }
        }
    }

    /** Empty where the folder has none that can be read, which proves nothing about any file. */
    static Optional<Manifest> in(Path folder) {
        Path file = folder.resolve(NAME);
        try {
            return Optional.ofNullable(Json.read(Files.readString(file), Manifest.class))
                    .filter(manifest -> manifest.files.keySet().stream().allMatch(SAFE_NAME.asMatchPredicate()));
        } catch (IOException absentOrDamaged) {
            return Optional.empty();
        }
    }
}
