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
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Reads fault histories: the InfiniteHBD JSON format, or a CSV with a column of times. */
public final class FaultTraces {
    private static final List<String> TIME_COLUMNS = List.of("time", "timestamp", "time_utc");
    private static final Map<String, Double> UNIT_COLUMNS = new TreeMap<>(
            Map.of("seconds", 1.0, "minutes", Seconds.MINUTE, "hours", Seconds.HOUR, "days", Seconds.DAY));

    private FaultTraces() {}

    public static FaultTrace read(Path file) {
        String text = TextFiles.read(file);
        Problems problems = new Problems();
        FaultTrace trace = text.stripLeading().startsWith("[")
                ? events(Documents.parse(text, file.toString()), problems)
                : table(text, file.toString(), problems);
        problems.throwIfAny();
        if (trace.startSeconds().length == 0 || trace.lengthSeconds() <= 0) {
            throw new BadInputException(
                    TextFiles.whole(file), "", "holds no faults, or spans no time. For none, set failures.rate: 0.");
        }
        return trace;
    }

    /** Events of {@code event_type} and {@code event_time} in days. The trace lasts until its last event. */
    private static FaultTrace events(Node document, Problems problems) {
        DoubleStream.Builder starts = DoubleStream.builder();
        double last = 0;
        for (Node item : document instanceof Node.Sequence list ? list.items() : List.of(document)) {
            Section event = Section.root(item, problems);
            double seconds = event.get("event_time", Decimals.NUMBER) * Seconds.DAY;
            if (event.get("event_type", Words.oneOf(List.of("fault_start", "fault_end"), type -> type))
                    .equals("fault_start")) {
                starts.add(seconds);
            }
            last = Math.max(last, seconds);
        }
        return new FaultTrace(starts.build().sorted().toArray(), last);
    }

    private static FaultTrace table(String text, String source, Problems problems) {
        Optional<String> header = Stream.concat(TIME_COLUMNS.stream(), UNIT_COLUMNS.keySet().stream())
                .filter(name -> CsvFiles.hasColumn(text, name))
                .findFirst();
        String column = header.orElse("time");
        List<Section> rows =
                header.isPresent() ? CsvFiles.rows(text, source, column, problems) : bare(text, source, problems);
        boolean dated = rows.stream()
                .findFirst()
                .flatMap(row -> row.optional(column, Words.TEXT))
                .filter(Dates::looksLikeOne)
                .isPresent();
        Double unit = UNIT_COLUMNS.get(column);
        Parser<Double> time = unit != null
                ? Quantities.NUMBER.map(count -> count * unit)
                : dated
                        ? Dates.instant(ZoneOffset.UTC).map(instant -> (double) instant.getEpochSecond())
                        : Quantities.SECONDS;
        double[] times = rows.stream()
                .flatMap(row -> row.required(column, time, "Give the time of the fault.").stream())
                .mapToDouble(Double::doubleValue)
                .sorted()
                .toArray();
        if (times.length == 0) {
            return new FaultTrace(times, 0);
        }
        double last = times[times.length - 1];
        if (!dated) {
            return new FaultTrace(times, last);
        }
        // Dates do not say when watching began. One mean gap before the first fault keeps the rate of the trace.
        double zero = times[0] - (last - times[0]) / Math.max(1, times.length - 1);
        return new FaultTrace(Arrays.stream(times).map(at -> at - zero).toArray(), last - zero);
    }

    /** One time on each line, without a header. */
    private static List<Section> bare(String text, String source, Problems problems) {
        List<String> lines = text.lines().toList();
        List<Section> rows = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            Location place = new Location(source, i + 1);
            String line = lines.get(i).strip();
            if (line.isEmpty() || line.startsWith("#")) {
                continue;
            }
            if (rows.isEmpty() && !Character.isDigit(line.charAt(0))) {
                throw new BadInputException(
                        place,
                        "",
                        "is not a fault trace. Give InfiniteHBD JSON, or a CSV with a column named time, timestamp,"
                                + " seconds, minutes, hours or days.");
            }
            rows.add(Section.root(new Node.Mapping(Map.of("time", new Node.Scalar(line, place)), place), problems));
        }
        return rows;
    }
}
