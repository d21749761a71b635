package dev.podplan.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the project's files, and other people's samples that lie beside the checkout. */
public final class Shared {
    private Shared() {}

    public static Path root() {
        return Path.of(System.getProperty("podplan.root", ".."))
                .toAbsolutePath()
                .normalize();
    }

    /** Skips the calling test where the samples are absent, except in CI, where they must be there. */
    public static Path path(String relative) {
        Path path = root().resolveSibling("shared").resolve(relative);
        if (System.getenv("CI") != null) {
            assertThat(path).exists();
        }
        assumeTrue(Files.exists(path), "needs " + path);
        return path;
    }
}
