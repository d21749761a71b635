package dev.podplan.scenarios.internal.logs;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.CsvDialect;
import dev.podplan.scenarios.internal.input.Decimals;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.logs.PilotRun.Measure;
import dev.podplan.scenarios.internal.logs.PilotRun.Size;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A CSV of step times from any trainer or dashboard, read a row at a time. The column's name gives the unit. */
final class StepTimeTable implements LogFormat {
    /** Against a column's name in lower case, with one {@code _} for all that is neither letter nor digit. */
    private static final Pattern TIME = Pattern.compile(
            "(?:.{0,80}_)?(?:(?:step|iter|iteration|batch)_?(?:time|timing|duration|(?=s|ms))|"
                    + "time_per_(?:step|iter|iteration)|end_to_end)(?:_?in)?_?(s|secs?|seconds|ms|millis|milliseconds)?|(?:time_|duration_)?(seconds|ms)");

    /** A count, or the time of something else than a whole training step. */
    private static final Pattern OTHER = Pattern.compile(
            "eval|val_|steps$|iters$|optimizer|(^|_)(data|dataloader|load|loading|forward|backward|fwd|bwd|gen|rollout|save)_");

    private static final Pattern NUMBER = Pattern.compile(Decimals.WRITTEN + " ?+(m?s)?+");

    private static final String NOT_A_TIME = "is not a time. Write it like 12.5.";
    private static final Set<String> STEP =
            Set.of("step", "steps", "global_step", "train_global_step", "trainer_global_step", "iteration", "iter");
    private static final Set<String> EMPTY = Set.of("", "nan", "n/a", "na", "null", "-");
    /** A step without a unit that is longer than this is probably in milliseconds. */
    private static final double LONGEST_STEP = 300;

    private final PilotRun run = new PilotRun();
    private List<String> names = List.of();
    private CsvDialect dialect = CsvDialect.COMMA;
    private int column = -1;
    private String unit = "";
    private int lines;
    private long rows;
    private long suspect;
    private long unitless;

    @Override
    public String kind() {
        return "step-times";
    }

    @Override
    public void read(String line, Location place) {
        if (column >= 0
                && names.size() == 1
                && rows == 0
                && !NUMBER.matcher(line.strip().replace("\"", "")).lookingAt()) {
            // What looked like the only column's name was a title, or a line of some other log.
            column = -1;
        }
        if (column >= 0) {
            readRow(dialect.cells(line), place);
        } else if (++lines <= CsvDialect.MAX_TITLE_LINES) {
            CsvDialect.of(line, StepTimeTable::isHeader).ifPresent(found -> readHeader(found, line, place));
        }
    }

    private static boolean isHeader(List<String> cells) {
        return cells.stream().map(StepTimeTable::metric).noneMatch(cell -> cell.contains(":") || cell.contains("="))
                && cells.stream().anyMatch(cell -> unitOfTimes(normal(cell)).isPresent());
    }

    /** Empty where the column holds no step times, and an empty text where its name gives no unit. */
    private static Optional<String> unitOfTimes(String name) {
        // Some put the unit first, as in verl's timing_s/step.
        Matcher time = TIME.matcher(
                name.replaceFirst("(?:^|(?<=_))(m?s|secs?|seconds)_(?:per_)?(step|iter|iteration)$", "$2_$1"));
        return time.matches() && !STEP.contains(name) && !OTHER.matcher(name).find()
                ? Optional.of(Objects.requireNonNullElse(time.group(1), Objects.requireNonNullElse(time.group(2), "")))
                : Optional.empty();
    }

    private void readHeader(CsvDialect found, String line, Location place) {
        dialect = found;
        names = dialect.cells(line).stream().map(StepTimeTable::normal).toList();
        for (int i = 0; i < names.size(); i++) {
            Optional<String> named = unitOfTimes(names.get(i));
            if (named.isPresent()) {
                if (column >= 0) {
                    throw new BadInputException(
                            place,
                            "",
                            "has two columns of step times, "
                                    + Words.quoted(dialect.cells(line).get(column)) + " and "
                                    + Words.quoted(dialect.cells(line).get(i)) + ". Keep one.");
                }
                column = i;
                unit = named.get();
            }
        }
    }

    private void readRow(List<String> cells, Location place) {
        String cell = column < cells.size() ? cells.get(column) : "";
        Matcher number = NUMBER.matcher(Words.folded(cell));
        if (!number.matches()) {
            if (EMPTY.contains(cell.toLowerCase(Locale.ROOT))
                    || normal(cell).equals(names.get(column))
                    || cells.get(0).startsWith("#")) {
                return;
            }
            throw refused(cell, NOT_A_TIME, place);
        }
        if (cells.stream().skip(names.size()).anyMatch(extra -> !extra.isEmpty())) {
            throw new BadInputException(place, "", "has more cells than the header. Write decimals with a point.");
        }
        String stated = Objects.requireNonNullElse(number.group(2), unit);
        double value;
        try {
            // No step takes 1,500 seconds, whereas 1,500 milliseconds and 1.5 are both possible.
            value = Decimals.written(
                            number.group(1),
                            stated.startsWith("m") ? Decimals.LoneComma.AMBIGUOUS : Decimals.LoneComma.DECIMAL)
                    .orElseThrow(() -> new BadValueException(NOT_A_TIME))
                    .doubleValue();
        } catch (BadValueException e) {
            throw refused(cell, e.getMessage(), place);
        }
        rows++;
        unitless += stated.isEmpty() ? 1 : 0;
        suspect += stated.isEmpty() && value > LONGEST_STEP ? 1 : 0;
        long step = rows + 1;
        for (int i = 0; i < Math.min(cells.size(), names.size()); i++) {
            if (STEP.contains(names.get(i))) {
                Optional<Integer> given = whole(cells.get(i));
                if (given.isEmpty() && cells.get(i).matches("\\p{L}.*")) {
                    return; // A row of totals.
                }
                step = given.map(Integer::longValue).orElse(step);
            }
        }
        size(Size.GPUS, "gpus", cells, place);
        size(Size.GLOBAL_BATCH, "global_batch", cells, place);
        size(Size.SEQUENCE_LENGTH, "sequence_length", cells, place);
        run.add(Measure.STEP_SECONDS, step, stated.startsWith("m") ? value / 1000 : value);
    }

    private BadInputException refused(String cell, @Nullable String why, Location place) {
        return new BadInputException(place, names.get(column), Words.quoted(cell) + " " + why);
    }

    private void size(Size size, String name, List<String> cells, Location place) {
        int at = names.indexOf(name);
        if (at >= 0 && at < cells.size() && !cells.get(at).isEmpty()) {
            run.size(size, Optional.of(Quantities.integer(1, Integer.MAX_VALUE).parseAt(place, name, cells.get(at))));
        }
    }

    private static Optional<Integer> whole(String cell) {
        try {
            return Optional.of(Quantities.integer(0, Integer.MAX_VALUE).parse(cell));
        } catch (BadValueException e) {
            return Optional.empty();
        }
    }

    @Override
    public void finish(Findings findings) {
        if (column < 0 || findings.hasTiming()) {
            return;
        }
        if (suspect > rows / 2) {
            findings.refuse(
                    "has times without a unit that look like milliseconds. Name the column step_ms or step_seconds.");
            return;
        }
        if (unitless > 0) {
            findings.warn(
                    "unit-assumed",
                    "has no unit in the column " + names.get(column)
                            + "; seconds are assumed. Name it step_seconds or step_ms.");
        }
        if (Collections.disjoint(names, STEP)) {
            run.unnumbered();
        }
        run.finish(findings);
        findings.refuse("has a header but no step times.");
    }

    /** Weights & Biases heads a chart's columns with the run's name and the metric's, as in {@code blue-sun-3 - step_time}. */
    private static String metric(String heading) {
        String last = heading.replaceFirst("(?s).* - ", "");
        return last.matches("\\(?(m?s|secs?|seconds|milliseconds)\\)?") ? heading : last;
    }

    static String normal(String name) {
        return metric(name)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
    }
}
