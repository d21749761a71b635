package dev.podplan.scenarios.internal.logs;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.logs.PilotRun.Measure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A log whose lines hold only a step and a time, read by its entry in {@code logs.yaml}. */
final class StepLog implements LogFormat {
    private static final List<Entry> TABLE = table();

    /** A figure that a line states outright, and what to multiply it by. */
    private record Figure(Measure measure, Pattern pattern, double scale) {}

    private record Entry(
            String kind,
            List<String> signs,
            Optional<Pattern> step,
            int firstStep,
            Optional<Pattern> elapsed,
            Optional<Pattern> meanSeconds,
            Optional<Pattern> meanRate,
            boolean clock,
            List<Figure> figures) {}

    private final Entry entry;
    private final PilotRun run = new PilotRun();
    private final Stopwatch stopwatch = new Stopwatch(run);
    private long lines;

    private StepLog(Entry entry) {
        this.entry = entry;
    }

    static Stream<LogFormat> all() {
        return TABLE.stream().map(StepLog::new);
    }

    private static List<Entry> table() {
        Section table = Section.bundled("logs.yaml");
        return table.keys().stream()
                .map(kind -> entry(kind, table.section(kind)))
                .toList();
    }

    private static Entry entry(String kind, Section keys) {
        Parser<Pattern> pattern = text -> Pattern.compile(text.replace("#", Field.NUMBER));
        List<Figure> figures = Stream.of(
                        keys.optional("seconds", pattern).map(found -> new Figure(Measure.STEP_SECONDS, found, 1)),
                        keys.optional("milliseconds", pattern)
                                .map(found -> new Figure(Measure.STEP_SECONDS, found, 0.001)),
                        keys.optional("tokens_per_gpu_second", pattern)
                                .map(found -> new Figure(Measure.TOKENS_PER_GPU_SECOND, found, 1)),
                        keys.optional("samples_per_second", pattern)
                                .map(found -> new Figure(Measure.SAMPLES_PER_SECOND, found, 1)))
                .flatMap(Optional::stream)
                .toList();
        return new Entry(
                kind,
                keys.list("signs", Words.TEXT),
                keys.optional("step", pattern),
                keys.optional("first_step", Quantities.integer(0, 1)).orElse(1),
                keys.optional("elapsed", pattern),
                keys.optional("mean_seconds", pattern),
                keys.optional("mean_rate", pattern),
                keys.optional("clock", Words.BOOLEAN).orElse(false),
                figures);
    }

    @Override
    public String kind() {
        return entry.kind();
    }

    @Override
    public void read(String line, Location place) {
        if (!hasSign(line)) {
            return;
        }
        Optional<Long> numbered = entry.step().isPresent()
                ? find(entry.step().get(), line).map(digits -> (long) Field.number(digits) + 1 - entry.firstStep())
                : Optional.of(lines + 1)
                        .filter(next -> entry.figures().stream()
                                .anyMatch(
                                        figure -> figure.pattern().matcher(line).find()));
        numbered.ifPresent(step -> {
            lines++;
            entry.figures()
                    .forEach(figure -> find(figure.pattern(), line)
                            .ifPresent(
                                    digits -> run.add(figure.measure(), step, Field.number(digits) * figure.scale())));
            entry.elapsed()
                    .flatMap(pattern -> find(pattern, line))
                    .ifPresentOrElse(
                            time -> stopwatch.elapsed(step, time),
                            () -> meanSeconds(line).ifPresent(mean -> stopwatch.mean(step, mean)));
            if (entry.clock()) {
                stopwatch.timestamp(step, line);
            }
        });
    }

    private Optional<Double> meanSeconds(String line) {
        return entry.meanSeconds()
                .flatMap(pattern -> find(pattern, line))
                .map(Field::number)
                .or(() ->
                        entry.meanRate().flatMap(pattern -> find(pattern, line)).map(rate -> 1 / Field.number(rate)))
                .filter(seconds -> seconds > 0 && Double.isFinite(seconds));
    }

    /** A plain loop, since it runs for each entry on every line of a log that may have gigabytes. */
    private boolean hasSign(String line) {
        for (String sign : entry.signs()) {
            if (line.contains(sign)) {
                return true;
            }
        }
        return false;
    }

    private static Optional<String> find(Pattern pattern, String line) {
        Matcher found = pattern.matcher(line);
        return found.find() ? Optional.of(found.group(1)) : Optional.empty();
    }

    @Override
    public void finish(Findings findings) {
        stopwatch.stop();
        if (entry.step().isEmpty()) {
            run.unnumbered();
        }
        run.finish(findings);
        if (lines > 0 && (entry.elapsed().isPresent() || entry.clock())) {
            findings.refuse("is a log of " + kind()
                    + " with fewer than two lines that hold both a step and a time. Run longer, and give the log"
                    + " as it was written, with one entry on each line.");
        }
    }
}
