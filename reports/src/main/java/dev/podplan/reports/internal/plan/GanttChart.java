package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.ProgrammeOutline;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Chart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The typical run of a programme, drawn over the nodes that are held. */
final class GanttChart {
    /** The jobs with the most node-days get a colour each, and the rest share one. */
    private static final int MOST_COLOURS = 9;

    private static final double ROUNDING_HOURS = 1e-6;

    private final PlanResult result;
    private final Figures best;
    private final Wording words;
    private final Set<String> coloured;
    private final double lastJobEnds;
    private final double end;
    private final Axes.Clock clock;

    /** A time for which a copy holds its nodes without a break, in hours from the start. */
    private record Stint(JobOutline copy, double from, double until) {}

    GanttChart(PlanResult result, ProgrammeOutline programme) {
        this.result = result;
        this.best = result.chosen();
        this.words = new Wording(result);
        this.coloured = ProgrammeBlocks.largest(programme, MOST_COLOURS).stream()
                .map(ProgrammeOutline.JobSummary::name)
                .collect(Collectors.toSet());
        this.lastJobEnds = best.plan().jobs().stream()
                .mapToDouble(copy -> copy.endHours().orElse(0.0))
                .max()
                .orElse(0);
        this.end = Math.max(
                lastJobEnds, result.reservation().lastUsable().map(this::hours).orElse(0.0));
        this.clock = Axes.Clock.covering(end);
    }

    Chart chart() {
        List<Chart.Rule> rules = new ArrayList<>();
        if (best.hours().p90() > 1.01 * lastJobEnds) {
            rules.add(new Chart.Rule("Finish, P90", true, clock.at(best.hours().p90())));
        }
        result.deadlineHours()
                .filter(hours -> hours > 0 && hours <= 1.5 * end)
                .ifPresent(hours -> rules.add(new Chart.Rule("Deadline", true, clock.at(hours))));
        return new Chart.Gantt(
                "The jobs of a typical run, on the nodes that are held",
                clock.axis("Time from " + Format.utc(best.start()), Chart.Scale.FROM_ZERO),
                held(),
                jobs(),
                rules);
    }

    /** Nodes that are not reserved go when the run ends. */
    private List<Chart.Box> held() {
        List<Chart.Box> boxes = new ArrayList<>();
        for (HeldPeriod period : result.timeline()) {
            double from = hours(period.from());
            double until = period.until().map(this::hours).orElse(end);
            int reserved = period.ownedNodes() + period.boughtNodes();
            held("Reserved, without a job", from, until, 0, reserved).ifPresent(boxes::add);
            held(
                            "On-demand or spot, at most",
                            from,
                            Math.min(until, lastJobEnds),
                            reserved,
                            period.heldNodes() - reserved)
                    .ifPresent(boxes::add);
        }
        return boxes;
    }

    private Optional<Chart.Box> held(String kind, double from, double until, int below, int nodes) {
        return nodes == 0 || until <= from
                ? Optional.empty()
                : Optional.of(new Chart.Box(
                        span(kind, Format.count(nodes, "node") + " held", from, until), below, nodes, ""));
    }

    /** Each stint takes the lowest nodes that are free, which may be in several bands. */
    private List<Chart.Box> jobs() {
        double[] freeFrom = new double[best.plan().nodes()];
        List<Chart.Box> boxes = new ArrayList<>();
        for (Stint stint : best.plan().jobs().stream()
                .flatMap(GanttChart::stints)
                .sorted(Comparator.comparingDouble(Stint::from))
                .toList()) {
            JobOutline copy = stint.copy();
            BitSet taken = new BitSet();
            IntStream.range(0, freeFrom.length)
                    .filter(node -> freeFrom[node] <= stint.from() + ROUNDING_HOURS)
                    .limit(copy.nodes())
                    .forEach(taken::set);
            taken.stream().forEach(node -> freeFrom[node] = stint.until());
            Chart.Span span = span(
                    coloured.contains(copy.job()) ? copy.job() : "Other jobs",
                    copy.name() + " on " + Format.count(copy.nodes(), "node"),
                    stint.from(),
                    stint.until());
            for (int low = taken.nextSetBit(0); low >= 0; low = taken.nextSetBit(taken.nextClearBit(low))) {
                boxes.add(new Chart.Box(span, low, taken.nextClearBit(low) - low, copy.name()));
            }
        }
        return boxes;
    }

    private static Stream<Stint> stints(JobOutline copy) {
        if (copy.startHours().isEmpty()) {
            return Stream.empty();
        }
        List<Stint> stints = new ArrayList<>();
        double from = copy.startHours().orElseThrow();
        for (JobOutline.Pause pause : copy.pauses()) {
            stints.add(new Stint(copy, from, pause.fromHours()));
            from = pause.untilHours();
        }
        stints.add(new Stint(copy, from, copy.endHours().orElseThrow()));
        return stints.stream();
    }

    private Chart.Span span(String kind, String what, double from, double until) {
        return new Chart.Span(
                kind,
                clock.at(from),
                clock.at(until),
                what + " from " + words.instant(from) + " to " + words.instant(until));
    }

    private double hours(Instant moment) {
        return Seconds.between(best.start(), moment) / Seconds.HOUR;
    }
}
