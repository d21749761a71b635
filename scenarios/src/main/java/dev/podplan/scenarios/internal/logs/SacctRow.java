package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.units.Period;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One attempt of a job, as {@code sacct} lists it. */
record SacctRow(String job, State state, Optional<String> start, Optional<Double> seconds, Optional<Integer> nodes) {
    enum State {
        BOOT_FAIL,
        CANCELLED,
        COMPLETED,
        COMPLETING,
        DEADLINE,
        FAILED,
        NODE_FAIL,
        OUT_OF_MEMORY,
        PENDING,
        PREEMPTED,
        REQUEUED,
        RESIZING,
        REVOKED,
        RUNNING,
        SUSPENDED,
        TIMEOUT;

        /** Also {@code CANCELLED by 1000}, and a name that a narrow column cut off with {@code +}. */
        static Optional<State> of(String cell) {
            String word = cell.replaceFirst(" by.*", "");
            boolean cut = word.length() > 4 && word.endsWith("+");
            return Stream.of(values())
                    .filter(state -> cut
                            ? state.name().startsWith(word.substring(0, word.length() - 1))
                            : state.name().equals(word))
                    .findFirst();
        }
    }

    private static final Pattern JOB = Pattern.compile("\\d{1,12}+(?:[_+][\\d\\[\\],%+-]{0,40}+)?+");
    private static final Pattern STEP = Pattern.compile(JOB + "\\.(?:[a-z]{0,12}+\\+?|\\d{1,9}+\\+?)");
    private static final Pattern ELAPSED = Pattern.compile("(?:(\\d{1,4})-)?(?:(\\d{1,4}):)?(\\d\\d):(\\d\\d)");
    private static final Pattern EXIT_OR_TIME =
            Pattern.compile("(?:\\d++-)?\\d++:\\d[\\d:]*+|\\d{4}-\\d\\d-\\d\\dT[\\d:]++");
    private static final Pattern HOSTS = Pattern.compile("[^,\\[]++(?:\\[([\\d,-]++)])?+");
    private static final Field TRES_NODES = new Field("node=");

    /** When it ran, if its times are in UTC. */
    Optional<Period> period() {
        Parser<Instant> time = Dates.instant(ZoneOffset.UTC);
        return start.filter(time::accepts)
                .map(time::parse)
                .flatMap(from -> seconds.map(length -> new Period(from, Seconds.after(from, length))));
    }

    /** Whether a line without a header above it is a row of a listing. */
    static boolean looksLikeOne(List<String> cells) {
        return cells.stream().anyMatch(cell -> State.of(cell).isPresent())
                && cells.stream()
                        .limit(5)
                        .anyMatch(cell -> JOB.matcher(cell).matches()
                                || STEP.matcher(cell).matches())
                && cells.stream().anyMatch(cell -> EXIT_OR_TIME.matcher(cell).matches());
    }

    /** Empty for a job's step, and for what is no row at all, such as a shell's prompt. */
    static Optional<SacctRow> of(List<String> cells, List<String> columns, Location place) {
        if (columns.isEmpty()) {
            return unnamed(cells);
        }
        Function<String, Optional<String>> cell = name -> Optional.of(columns.indexOf(name))
                .filter(at -> at >= 0 && at < cells.size())
                .map(cells::get);
        String job = cell.apply("jobid").or(() -> cell.apply("jobidraw")).orElse("");
        if (STEP.matcher(job).matches() || (!JOB.matcher(job).matches() && !looksLikeOne(cells))) {
            return Optional.empty();
        }
        boolean fits = cells.size() == columns.size()
                || (cells.size() == columns.size() + 1
                        && cells.get(columns.size()).isEmpty());
        Optional<State> state = cell.apply("state")
                .flatMap(word -> State.of(word.toUpperCase(Locale.ROOT).replace(" BY", " by")));
        if (!fits || state.isEmpty() || !JOB.matcher(job).matches()) {
            throw new BadInputException(
                    place,
                    "",
                    (fits && state.isEmpty()
                                    ? "has the unknown state "
                                            + Words.quoted(cell.apply("state").orElse("")) + ", or "
                                    : "")
                            + "does not fit the columns " + String.join(",", columns) + ". Run: "
                            + SacctListing.COMMAND);
        }
        Optional<Double> seconds = cell.apply("elapsed")
                .flatMap(SacctRow::elapsed)
                .or(() -> cell.apply("elapsedraw")
                        .filter(raw -> raw.matches("\\d{1,10}"))
                        .map(Double::valueOf))
                .or(() -> cell.apply("start").flatMap(start -> cell.apply("end").flatMap(end -> between(start, end))));
        Optional<Integer> nodes = cell.apply("nnodes")
                .or(() -> cell.apply("allocnodes"))
                .flatMap(SacctRow::nodes)
                .or(() -> cell.apply("alloctres")
                        .filter(tres -> !tres.endsWith("+"))
                        .flatMap(TRES_NODES::count))
                .or(() -> cell.apply("nodelist").flatMap(SacctRow::hosts));
        return Optional.of(new SacctRow(
                job,
                state.get(),
                cell.apply("start").filter(start -> start.matches("\\d[\\dT:-]{8,20}")),
                seconds,
                nodes));
    }

    /** Without names, only the state and the look of a step's id are beyond doubt. */
    private static Optional<SacctRow> unnamed(List<String> cells) {
        if (!looksLikeOne(cells)
                || cells.stream().anyMatch(cell -> STEP.matcher(cell).matches())) {
            return Optional.empty();
        }
        return cells.stream()
                .flatMap(cell -> State.of(cell).stream())
                .findFirst()
                .map(state -> new SacctRow("", state, Optional.empty(), Optional.empty(), Optional.empty()));
    }

    /** Slurm's K is 1,024. */
    private static Optional<Integer> nodes(String count) {
        Parser<Integer> whole = Quantities.integer(0, 999_999);
        return Optional.of(count.replaceFirst("K$", ""))
                .filter(whole::accepts)
                .map(digits -> whole.parse(digits) * (count.endsWith("K") ? 1024 : 1));
    }

    private static Optional<Double> elapsed(String text) {
        Matcher parts = ELAPSED.matcher(text);
        if (!parts.matches()) {
            return Optional.empty();
        }
        double[] units = {Seconds.DAY, Seconds.HOUR, Seconds.MINUTE, 1};
        return Optional.of(IntStream.range(0, units.length)
                .filter(i -> parts.group(i + 1) != null)
                .mapToDouble(i -> units[i] * Integer.parseInt(parts.group(i + 1)))
                .sum());
    }

    private static Optional<Double> between(String start, String end) {
        try {
            Parser<Instant> time = Dates.instant(ZoneOffset.UTC);
            return Optional.of(Seconds.between(time.parse(start), time.parse(end)))
                    .filter(seconds -> seconds >= 0);
        } catch (BadValueException e) {
            return Optional.empty();
        }
    }

    /** The size of a host list such as {@code gpu-[1-3,7],login}; empty where it was cut off. */
    private static Optional<Integer> hosts(String list) {
        if (list.isEmpty() || list.endsWith("+") || list.startsWith("None") || list.matches(".*][^,].*|.*\\d{7}.*")) {
            return Optional.empty();
        }
        return Optional.of(HOSTS.matcher(list)
                        .results()
                        .flatMap(host -> Stream.of(
                                Objects.requireNonNullElse(host.group(1), "").split(",", -1)))
                        .map(range -> range.split("-", -1))
                        .mapToInt(ends -> ends.length == 2
                                ? Integer.parseInt("0" + ends[1]) - Integer.parseInt("0" + ends[0]) + 1
                                : 1)
                        .sum())
                .filter(count -> count > 0);
    }
}
