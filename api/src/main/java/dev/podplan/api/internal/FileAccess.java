package dev.podplan.api.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Which files a scenario may open. */
public sealed interface FileAccess {
    FileAccess ANYWHERE = new Anywhere();

    boolean allows(Path file);

    record Anywhere() implements FileAccess {
        @Override
        public boolean allows(Path file) {
            return true;
        }
    }

    /**
     * Only files that really lie under the folder, wherever links and {@code ..} lead on the way. A pipe or a device is
     * refused too, since reading one may never end.
     */
    record Under(Path folder) implements FileAccess {
        /** A file that is not there is judged by the nearest folder that is, so that no answer tells what lies outside. */
        @Override
        public boolean allows(Path file) {
            Path existing = file.toAbsolutePath();
            while (existing != null && !Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = existing.getParent();
            }
            try {
                return existing != null
                        && existing.toRealPath().startsWith(folder.toRealPath())
                        && !Files.readAttributes(existing, BasicFileAttributes.class)
                                .isOther();
            } catch (IOException e) {
                return false;
            }
        }
    }
}
