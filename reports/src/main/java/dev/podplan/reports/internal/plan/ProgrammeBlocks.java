package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.ProgrammeOutline;
import dev.podplan.engine.internal.result.ProgrammeOutline.JobSummary;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Rounding;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the terminal and the page say of a programme. The copies of a job share a row. */
final class ProgrammeBlocks {
    /** The jobs that get a row of their own in the terminal. */
    static final int SCREEN_ROWS = 6;

    private static final int MOST_NAMED = 6;

    private final PlanResult result;
    private final ProgrammeOutline programme;
    private final Wording words;

    private record Column(String header, Function<JobSummary, String> cell) {}

    ProgrammeBlocks(PlanResult result, ProgrammeOutline programme) {
        this.result = result;
        this.programme = programme;
        this.words = new Wording(result);
    }

    /** {@code a, b, c and 20 more}. */
    static String few(List<String> items) {
        return items.size() <= MOST_NAMED
                ? Format.list(items)
                : String.join(", ", items.subList(0, MOST_NAMED - 1)) + " and " + (items.size() - MOST_NAMED + 1)
                        + " more";
    }

    /** So many jobs in the scenario's order: those at risk, and then those with the most node-days. */
    static List<JobSummary> largest(ProgrammeOutline programme, int most) {
        Set<JobSummary> kept = programme.jobs().stream()
                .sorted(Comparator.comparing((JobSummary job) -> !job.atRisk())
                        .thenComparingDouble(job -> -job.share().nodeDays()))
                .limit(most)
                .collect(Collectors.toSet());
        return programme.jobs().stream().filter(kept::contains).toList();
    }

    List<Block.Fact> facts() {
        List<Block.Fact> facts = new ArrayList<>();
        if (!programme.atRisk().isEmpty()) {
            facts.add(new Block.Fact(
                    "At risk",
                    few(programme.atRisk().stream()
                            .map(job -> job.name() + " (" + Format.percent(job.chance()) + ")")
                            .toList())));
        }
        List<String> path = programme.criticalPath().copies();
        facts.add(new Block.Fact(
                "Critical path",
                String.join(
                                " > ",
                                path.size() <= MOST_NAMED
                                        ? path
                                        : List.of(
                                                path.get(0),
                                                path.get(1),
                                                (path.size() - 3) + " more",
                                                path.get(path.size() - 1)))
                        + ": " + Format.hours(programme.criticalPath().hours()) + " in a typical run"));
        programme.bound().ifPresent(bound -> facts.add(new Block.Fact("Schedule", gap(bound))));
        return facts;
    }

    /** So many jobs get a row each. The node-days and the dollars add up to those that are paid for. */
    Block.Table jobs(int most) {
        List<JobSummary> shown = largest(programme, programme.jobs().size() == most + 1 ? most + 1 : most);
        List<JobSummary> rest =
                programme.jobs().stream().filter(job -> !shown.contains(job)).toList();
        List<Column> columns = columns();
        List<List<String>> rows = new ArrayList<>();
        List<ProgrammeOutline.Share> shares = new ArrayList<>();
        for (JobSummary job : shown) {
            rows.add(columns.stream().map(column -> column.cell().apply(job)).toList());
            shares.add(job.share());
        }
        if (!rest.isEmpty()) {
            rows.add(labelOnly(Format.count(rest.size(), "more job"), columns.size()));
            shares.add(new ProgrammeOutline.Share(
                    rest.stream().mapToDouble(job -> job.share().nodeDays()).sum(),
                    rest.stream().mapToDouble(job -> job.share().costUsd()).sum()));
        }
        rows.add(labelOnly("Idle nodes", columns.size()));
        shares.add(programme.idle());
        List<Double> days = rounded(shares, ProgrammeOutline.Share::nodeDays, parts -> Rounding.parts(parts, 0.1));
        List<Double> dollars = rounded(shares, ProgrammeOutline.Share::costUsd, Rounding::estimates);
        boolean paid = dollars.stream().anyMatch(usd -> usd > 0);
        return new Block.Table(
                Stream.concat(
                                columns.stream().map(Column::header),
                                Stream.of(">Node-days", ">Cost").limit(paid ? 2 : 1))
                        .toList(),
                IntStream.range(0, rows.size())
                        .mapToObj(i -> Stream.concat(
                                        rows.get(i).stream(),
                                        Stream.of(Format.fixed(days.get(i), 1), Format.dollars(dollars.get(i)))
                                                .limit(paid ? 2 : 1))
                                .toList())
                        .toList());
    }

    List<Block> page() {
        return List.of(
                new Block.Figure(new GanttChart(result, programme).chart()),
                new Block.Facts(facts()),
                jobs(Integer.MAX_VALUE),
                new Block.Footnote(
                        "Node-days and costs are means over all runs, with every node-hour at the mean price of all. "
                                + "Idle nodes include setup and spares. A row with copies gives the finish of the last, and the chance of the least sure."));
    }

    private List<Column> columns() {
        List<Column> columns = new ArrayList<>(List.of(
                new Column("Job", job -> job.name() + (job.copies() > 1 ? " × " + job.copies() : "")),
                new Column(">Nodes", ProgrammeBlocks::sizes),
                new Column("Done, P50", job -> moment(job.finish().p50())),
                new Column("P90", job -> moment(job.finish().p90()))));
        if (programme.jobs().stream().anyMatch(job -> job.onTime().isPresent())) {
            columns.add(new Column(
                    ">On time", job -> job.onTime().map(Format::percent).orElse("")));
        } else if (programme.jobs().stream()
                .anyMatch(job -> job.withinReservation().isPresent())) {
            columns.add(new Column(
                    ">Reserved",
                    job -> job.withinReservation().map(Format::percent).orElse("")));
        }
        return columns;
    }

    /** The hour matters only in a short programme. */
    private String moment(Instant instant) {
        return result.chosen().meanHours() * Seconds.HOUR < 14 * Seconds.DAY
                ? Format.local(instant, result.terms().timezone())
                : words.day(instant);
    }

    private static String sizes(JobSummary job) {
        List<Integer> nodes = job.nodes();
        return nodes.get(0) + (nodes.size() == 1 ? "" : " to " + nodes.get(nodes.size() - 1));
    }

    private static String gap(ProgrammeOutline.Bound bound) {
        if (bound.proved()) {
            return "no other order and sizes end sooner on these nodes";
        }
        return "at most " + Format.percent(bound.gap()) + " longer than the shortest on these nodes, going by "
                + (bound.criticalPathHours() > bound.nodeHoursHours() ? "the longest chain" : "node-hours");
    }

    private static List<String> labelOnly(String label, int cells) {
        return Stream.concat(Stream.of(label), Collections.nCopies(cells - 1, "").stream())
                .toList();
    }

    private static List<Double> rounded(
            List<ProgrammeOutline.Share> shares,
            ToDoubleFunction<ProgrammeOutline.Share> part,
            UnaryOperator<Map<Integer, Double>> rounding) {
        Map<Integer, Double> parts = new LinkedHashMap<>();
        shares.forEach(share -> parts.put(parts.size(), part.applyAsDouble(share)));
        Map<Integer, Double> rounded = rounding.apply(parts);
        return parts.keySet().stream()
                .map(place -> rounded.getOrDefault(place, 0.0))
                .toList();
    }
}
