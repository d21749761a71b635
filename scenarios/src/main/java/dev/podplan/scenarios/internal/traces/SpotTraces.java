package dev.podplan.scenarios.internal.traces;

import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.CsvFiles;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads spot capacity histories: SkyPilot's ticks (JSON), probes by zone (CSV) and Bamboo's node events (CSV). */
public final class SpotTraces {
    private static final Parser<Integer> NODES = Quantities.integer(0, 1_000_000);
    private static final Pattern EVENT = Pattern.compile(
            "[ \"]*(\\d{1,15})[ \"]*[,;\t][ \"]*(add|remove)[ \"]*[,;\t][ \"]*([^\",;\t]*[^\",;\t ])[ \",;\t]*",
            Pattern.CASE_INSENSITIVE);

    private final String source;
    private final Problems problems = new Problems();
    private final TreeMap<Double, Integer> samples = new TreeMap<>();

    private SpotTraces(String source) {
        this.source = source;
    }

    /** The zone picks a column of a probe table; the other formats hold one zone each. */
    public static SpotTrace read(Path file, Optional<String> zone) {
        String text = TextFiles.read(file);
        SpotTraces reader = new SpotTraces(file.toString());
        double length;
        if (text.stripLeading().startsWith("{")) {
            length = reader.ticks(text);
        } else if (CsvFiles.hasColumn(text, "time_utc")) {
            length = reader.probes(text, zone);
        } else {
            length = reader.events(text);
        }
        reader.problems.throwIfAny();
        return reader.trace(length);
    }

    private double ticks(String text) {
        Section file = Section.root(Documents.parse(text, source), problems);
        double gap = file.section("metadata").get("gap_seconds", Decimals.POSITIVE);
        List<Node> ticks = file.node("data").orElse(null) instanceof Node.Sequence data ? data.items() : List.of();
        for (int i = 0; i < ticks.size(); i++) {
            Node tick =
                    new Node.Mapping(Map.of("data", ticks.get(i)), ticks.get(i).location());
            samples.put(i * gap, Section.root(tick, problems).get("data", NODES));
        }
        return ticks.size() * gap;
    }

    /** A probe holds until the next, across gaps and empty cells; the last holds for the shortest gap. */
    private double probes(String text, Optional<String> zone) {
        List<Section> rows = CsvFiles.rows(text, source, "time_utc", problems);
        List<String> zones = rows.stream()
                .flatMap(row -> row.keys().stream())
                .filter(key -> !key.equals("time_utc") && !key.isEmpty())
                .map(key -> key.replace('_', '-'))
                .distinct()
                .toList();
        if (zones.isEmpty()) {
            return 0;
        }
        String column = chosen(zone, zones).replace('-', '_');
        TreeMap<Instant, Integer> probes = new TreeMap<>();
        for (Section row : rows) {
            row.required("time_utc", Dates.instant(ZoneOffset.UTC), "Give the time of the probe.")
                    .ifPresent(time -> row.optional(column, NODES).ifPresent(nodes -> probes.put(time, nodes)));
        }
        probes.forEach((time, nodes) -> samples.put(Seconds.between(probes.firstKey(), time), nodes));
        return samples.size() < 2
                ? 0
                : samples.lastKey()
                        + samples.tailMap(0.0, false).keySet().stream()
                                .mapToDouble(at -> at - Objects.requireNonNull(samples.lowerKey(at)))
                                .min()
                                .orElseThrow();
    }

    private String chosen(Optional<String> zone, List<String> zones) {
        if (zone.isEmpty() && zones.size() == 1) {
            return zones.get(0);
        }
        String wanted = zone.orElse("").strip().toLowerCase(Locale.ROOT);
        if (!zones.contains(wanted)) {
            throw new BadInputException(
                    new Location(source, 0),
                    "",
                    (zone.isEmpty() ? "has several zones, so name one. " : "has no zone " + Words.quoted(wanted) + ". ")
                            + Words.advice(wanted, zones));
        }
        return wanted;
    }

    /** Lines of milliseconds, {@code add} or {@code remove}, and a node's name. The trace lasts until the last. */
    private double events(String text) {
        List<String> lines = text.lines().toList();
        TreeMap<Long, List<java.util.regex.MatchResult>> byTime = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher event = EVENT.matcher(lines.get(i));
            if (event.matches()) {
                byTime.computeIfAbsent(Long.valueOf(event.group(1)), time -> new ArrayList<>())
                        .add(event.toMatchResult());
            } else if (lines.get(i).matches(byTime.isEmpty() ? "[ \"]*\\d.*" : ".*\\w.*")) {
                throw new BadInputException(
                        new Location(source, i + 1),
                        "",
                        Words.quoted(lines.get(i)) + " is not an event. Write it like 60000,add,node19.");
            }
        }
        Set<String> held = new HashSet<>();
        samples.put(0.0, 0);
        byTime.forEach((millis, events) -> {
            for (var event : events) {
                if (event.group(2).equalsIgnoreCase("add")) {
                    held.add(event.group(3));
                } else {
                    held.remove(event.group(3));
                }
            }
            samples.put(millis / 1000.0, held.size());
        });
        return samples.lastKey();
    }

    private SpotTrace trace(double lengthSeconds) {
        if (lengthSeconds <= 0) {
            throw new BadInputException(
                    new Location(source, 0),
                    "",
                    "is not a spot trace that spans any time. Give JSON with metadata.gap_seconds and data, a CSV with"
                            + " time_utc and a column for each zone, or lines like 60000,add,node19.");
        }
        List<SpotTrace.Change> changes = new ArrayList<>();
        samples.forEach((seconds, nodes) -> {
            if (changes.isEmpty() || changes.get(changes.size() - 1).nodes() != nodes) {
                changes.add(new SpotTrace.Change(seconds, nodes));
            }
        });
        return new SpotTrace(List.copyOf(changes), lengthSeconds);
    }
}
