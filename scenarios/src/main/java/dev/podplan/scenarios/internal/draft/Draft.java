package dev.podplan.scenarios.internal.draft;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes entries as a scenario of one job, with their comments in a column. */
public final class Draft {
    private static final int COMMENT_COLUMN = 36;

    private Draft() {}

    /** Entries of one block must follow each other. */
    public static String write(List<Entry> entries) {
        StringBuilder text = new StringBuilder();
        List<String> open = List.of();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            List<String> path = entry.path();
            boolean inJob = path.get(0).equals(Entry.JOB);
            boolean firstOfJob = inJob && (open.isEmpty() || !open.get(0).equals(Entry.JOB));
            int shared = 0;
            while (shared < Math.min(open.size(), path.size() - 1)
                    && open.get(shared).equals(path.get(shared))) {
                shared++;
            }
            if (shared == 0 && i > 0 && path.size() > 1) {
                text.append('\n');
            }
            for (int depth = shared; depth < path.size(); depth++) {
                String indent = firstOfJob && depth == 1 ? "  - " : "  ".repeat(inJob && depth > 0 ? depth + 1 : depth);
                String key = inJob && depth == 0 ? "jobs" : path.get(depth);
                text.append(depth < path.size() - 1 ? indent + key + ":" : line(indent, key, entry))
                        .append('\n');
            }
            open = path.subList(0, path.size() - 1);
        }
        return text.toString();
    }

    /** A comment of whole lines. */
    public static String comment(String... lines) {
        return Stream.of(lines).map(line -> Inline.comment(line) + "\n").collect(Collectors.joining());
    }

    private static String line(String indent, String key, Entry entry) {
        Object value = entry.value();
        String line = indent + (value == null ? "# " + key + ":" : key + ": " + Inline.YAML.of(value));
        return entry.comment().isEmpty()
                ? line
                : line + " ".repeat(Math.max(2, COMMENT_COLUMN - line.length())) + Inline.comment(entry.comment());
    }
}
