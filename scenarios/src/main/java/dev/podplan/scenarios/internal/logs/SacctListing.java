package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.Exposure;
import dev.podplan.engine.internal.calibration.History;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.scenarios.internal.input.CsvDialect;
import dev.podplan.scenarios.internal.input.Location;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A listing by Slurm's {@code sacct}, in fixed columns or parsable. Each row of a job is one attempt; steps are not. */
final class SacctListing implements LogFormat {
    static final String COMMAND = "sacct -a -D -X -P -S now-90days -o JobID,State,Start,End,Elapsed,NNodes";

    private static final int MAX_REMEMBERED = 200_000;
    private static final Pattern NOT_IN_A_NAME = Pattern.compile("%.*|[ _]");
    private static final Pattern RULE = Pattern.compile("\\s*+(?:-++\\s*+)++");
    private static final Pattern DASHES = Pattern.compile("-+");
    /** A job that fails later than this has got past its own mistakes, and may have met a fault. */
    private static final double SETTLED_SECONDS = Seconds.HOUR;

    private final Set<String> jobs = new HashSet<>();
    private final Set<String> starts = new HashSet<>();
    private final List<Period> times = new ArrayList<>();
    private Optional<Instant> stillRunningAt = Optional.empty();
    private List<String> columns;
    private List<Integer> columnEnds = List.of();
    /** Empty for fixed columns. */
    private Optional<CsvDialect> dialect = Optional.empty();

    private boolean recognised;
    private int lines;
    private boolean repeatedJob;
    private long attempts;
    private long untimed;
    private long nodeFailures;
    private long requeued;
    private long failed;
    private double elapsed;
    private Exposure exposure = Exposure.NONE;

    /** The column names are for a listing without a header. */
    SacctListing(List<String> columns) {
        this.columns = lower(columns);
    }

    @Override
    public String kind() {
        return "sacct";
    }

    @Override
    public void read(String line, Location place) {
        if (!recognised && ++lines > CsvDialect.MAX_TITLE_LINES) {
            return;
        }
        if (!recognised) {
            dialect = CsvDialect.of(line, cells -> isHeader(cells) || SacctRow.looksLikeOne(cells));
        }
        if (recognised && dialect.isEmpty() && RULE.matcher(line).matches()) {
            columnEnds =
                    DASHES.matcher(line).results().map(dashes -> dashes.end()).toList();
            return;
        }
        List<String> cells = cells(line);
        if (isHeader(cells)) {
            recognised = true;
            columns = lower(cells);
        } else if (recognised || SacctRow.looksLikeOne(cells)) {
            recognised = true;
            SacctRow.of(cells, columns, place).ifPresent(this::count);
        }
    }

    private static boolean isHeader(List<String> cells) {
        List<String> names = lower(cells);
        return names.contains("state") && (names.contains("jobid") || names.contains("jobidraw"));
    }

    private List<String> cells(String line) {
        if (dialect.isPresent()) {
            // sacct quotes nothing, so a quote in its own dialect is part of a job's name.
            return dialect.get().cells(dialect.get() == CsvDialect.BAR ? line.replace("\"", "") : line);
        }
        // Columns padded by bytes shift after a job name that is not ASCII.
        return Stream.of(line, new String(line.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1))
                .filter(this::aligned)
                .findFirst()
                .map(this::fixedCells)
                .orElseGet(() -> List.of(line.strip()
                        .replaceAll("(CANCELLED) by \\d+|(None) assigned", "$1$2")
                        .split("\\s+", -1)));
    }

    private boolean aligned(String line) {
        return !columnEnds.isEmpty()
                && columnEnds.stream().allMatch(end -> end >= line.length() || line.charAt(end) == ' ');
    }

    private List<String> fixedCells(String line) {
        List<String> cells = new ArrayList<>();
        int start = 0;
        for (int end : columnEnds) {
            cells.add(line.substring(Math.min(start, line.length()), Math.min(end, line.length()))
                    .strip());
            start = end;
        }
        return cells;
    }

    private void count(SacctRow row) {
        // Listings of overlapping periods repeat an attempt.
        if (row.start().isPresent()
                && !remember(starts, row.job() + " " + row.start().get() + " " + row.state())) {
            return;
        }
        attempts++;
        repeatedJob |= !remember(jobs, row.job());
        boolean fault = row.state() == SacctRow.State.NODE_FAIL || row.state() == SacctRow.State.BOOT_FAIL;
        boolean requeue = row.state() == SacctRow.State.REQUEUED;
        boolean failure = row.state() == SacctRow.State.FAILED;
        nodeFailures += fault ? 1 : 0;
        requeued += requeue ? 1 : 0;
        failed += failure ? 1 : 0;
        double seconds = row.seconds().orElse(0.0);
        elapsed += seconds;
        row.period().filter(period -> times.size() < MAX_REMEMBERED).ifPresent(times::add);
        if (row.state() == SacctRow.State.RUNNING) {
            stillRunningAt = row.period().map(Period::until);
        }
        if (row.seconds().isPresent() && row.nodes().isPresent()) {
            boolean doubtful = requeue || (failure && seconds > SETTLED_SECONDS);
            exposure = exposure.plus(
                    new Exposure(seconds * row.nodes().get() / Seconds.DAY, fault ? 1 : 0, doubtful ? 1 : 0));
        } else if (row.state() != SacctRow.State.PENDING) {
            untimed++;
        }
    }

    /** Whether the key is new. */
    private static boolean remember(Set<String> seen, String key) {
        if (seen.size() == MAX_REMEMBERED) {
            seen.clear();
        }
        return seen.add(key);
    }

    @Override
    public void finish(Findings findings) {
        if (attempts == 0) {
            if (recognised) {
                findings.refuse("is a sacct listing without a job. Run: " + COMMAND);
            }
            return;
        }
        if (columns.isEmpty()) {
            findings.warn(
                    "no-header",
                    "has no header, so its times cannot be told apart and it gives no rate. Name them with --columns, as you did with sacct -o, or run: "
                            + COMMAND);
        } else if (untimed > 0) {
            findings.warn(
                    "no-times",
                    "lacks the time or node count of " + Format.count(untimed, "attempt")
                            + ", which the rate leaves out. Run: " + COMMAND);
        } else if (!repeatedJob && requeued == 0) {
            findings.warn(
                    "requeues-hidden",
                    "shows no job twice. Without -D, sacct hides the attempts before a requeue, and their failures. Run: "
                            + COMMAND);
        }
        if (exposure.doubtful() > 0) {
            findings.warn(
                    "doubtful-failures",
                    "has " + Format.count(exposure.doubtful(), "attempt")
                            + " requeued, or failed after an hour, for a cause that sacct does not give. Only the rate's high end counts them.");
        }
        findings.add(
                new History(attempts, nodeFailures, requeued, failed, elapsed, exposure),
                Period.union(times),
                stillRunningAt);
    }

    private static List<String> lower(List<String> names) {
        return names.stream()
                .map(name ->
                        NOT_IN_A_NAME.matcher(name.toLowerCase(Locale.ROOT)).replaceAll(""))
                .toList();
    }
}
