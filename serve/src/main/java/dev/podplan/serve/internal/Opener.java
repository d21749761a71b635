package dev.podplan.serve.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Opens the page in the user's browser. Anyone on the machine can see a program's arguments, so the browser is given a
 * file that only the user can read, which leads on to the address with the token.
 */
public final class Opener {
    private Opener() {}

    /** Does nothing where there is no screen or no browser: the address has been printed. */
    public static void open(String address, Map<String, String> environment) {
        List<String> program = program(environment);
        if (program.isEmpty()) {
            return;
        }
        try {
            // Java gives a temporary file no permissions for others.
            Path file = Files.createTempFile("podplan-", ".html");
            file.toFile().deleteOnExit();
            Files.writeString(
                    file,
                    "<!doctype html><title>podplan</title><meta http-equiv=\"refresh\" content=\"0;url=" + address
                            + "\">\n");
            new ProcessBuilder(Stream.concat(
                                    program.stream(), Stream.of(file.toUri().toString()))
                            .toList())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            // The user can still open the address.
        }
    }

    private static List<String> program(Map<String, String> environment) {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String chosen = environment.getOrDefault("BROWSER", "");
        if (system.startsWith("windows")) {
            return List.of("rundll32", "url.dll,FileProtocolHandler");
        }
        // Over SSH the browser is on another machine, where the file is not.
        if (environment.containsKey("SSH_CONNECTION")) {
            return List.of();
        }
        if (!chosen.isBlank()) {
            return List.of(chosen);
        }
        if (system.startsWith("mac")) {
            return List.of("open");
        }
        return environment.containsKey("DISPLAY") || environment.containsKey("WAYLAND_DISPLAY")
                ? List.of("xdg-open")
                : List.of();
    }
}
