package dev.podplan.reports.internal.files;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the files of an answer that has no manifest, as release 0.1 wrote them. */
final class OldFolder {
    private static final Pattern RESULT =
            Pattern.compile("\\{\\s*\"version\": 1,\\s*\"(podplan|jobs|left_out|region|files)\":");

    private static final List<String> NAMES = List.of(
            "report.html",
            "report.md",
            "result.json",
            "plan.yaml",
            "calibrated.yaml",
            "accuracy.svg",
            "deploy/create-cluster.json",
            "deploy/create-file-system.json",
            "deploy/provisioning_parameters.json");

    private static final String TABLES =
            "plans bill hours assumptions frontier offerings sensitivity affordable differences cases changes sweep estimate backtest fitted prices files";

    private OldFolder() {}

    /** The names that podplan may have written there; none unless the folder's result.json is one of its own. */
    static List<String> files(Path folder) {
        if (!RESULT.matcher(opening(folder.resolve("result.json"))).lookingAt()) {
            return List.of();
        }
        List<String> names = new ArrayList<>(NAMES);
        Stream.of(TABLES.split(" ", -1)).forEach(table -> names.add(table + ".csv"));
        for (String name :
                Objects.requireNonNullElse(folder.resolve("deploy").toFile().list(), new String[0])) {
            if (name.endsWith(".deepspeed.json")
                    || opening(folder.resolve("deploy").resolve(name)).contains("# Written by podplan")) {
                names.add("deploy/" + name);
            }
        }
        return names.stream()
                .filter(name -> Files.isRegularFile(folder.resolve(name)))
                .sorted()
                .toList();
    }

    private static String opening(Path file) {
        if (!Files.isRegularFile(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(1000), StandardCharsets.UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }
}
