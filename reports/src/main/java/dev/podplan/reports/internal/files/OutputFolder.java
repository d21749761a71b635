package dev.podplan.reports.internal.files;

import dev.podplan.engine.internal.json.Json;
import dev.podplan.reports.internal.document.Report;
import dev.podplan.reports.internal.document.Sheet;
import dev.podplan.reports.internal.format.Csv;
import dev.podplan.reports.internal.format.Markdown;
import dev.podplan.reports.internal.html.Html;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The folder that {@code --out} names. */
public record OutputFolder(Path path) {
    /** Writes every format of the report, and returns the names of the files. */
    public Set<String> write(Report report) {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("report.html", Html.render(report));
        files.put("report.md", Markdown.render(report));
        files.put("result.json", Json.write(report.json()));
        for (Sheet sheet : report.sheets()) {
            String csv = Csv.render(sheet);
            // Excel needs a byte-order mark to read anything but ASCII.
            files.put(sheet.name() + ".csv", csv.chars().allMatch(c -> c < 128) ? csv : "\uFEFF" + csv);
        }
        files.putAll(report.files());
        write(files);
        return files.keySet();
    }

    /** Writes all files whole under other names before renaming any, so a full disk leaves the earlier set as it was. */
    public void write(Map<String, String> files) {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        Path current = path;
        try {
            for (Map.Entry<String, String> file : files.entrySet()) {
                current = path.resolve(file.getKey());
                Path folder = Objects.requireNonNull(current.toAbsolutePath().getParent());
                // Some releases of Java 17 refuse to "create" a link to a folder.
                if (!Files.isDirectory(folder)) {
                    Files.createDirectories(folder);
                }
                if (Files.isDirectory(current)) {
                    throw new FileSystemException(null, null, "a folder has that name");
                }
                Path draft = current.resolveSibling("." + current.getFileName() + "."
                        + ProcessHandle.current().pid() + ".tmp");
                draft.toFile().deleteOnExit();
                drafts.put(current, draft);
                Files.write(draft, file.getValue().getBytes(StandardCharsets.UTF_8));
                try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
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
