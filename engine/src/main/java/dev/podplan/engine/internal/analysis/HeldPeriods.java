package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Lays a plan out in time, for people to read. The simulator's windows say what works and which nodes are on-demand. They
 * do not say whose the reserved nodes are, leave out the times when too few are held, and are cut at each edge of a weekly
 * schedule, so the periods follow the purchase's own dates.
 */
final class HeldPeriods {
    private final Scenario scenario;
    private final Evaluation plan;
    private final List<Segment> segments;

    /** When each segment's nodes go; those without dates stay. */
    private final List<Instant> ends;

    private HeldPeriods(Scenario scenario, Evaluation plan) {
        this.scenario = scenario;
        this.plan = plan;
        this.segments = plan.purchase().segments();
        this.ends = IntStream.range(0, segments.size()).mapToObj(this::end).toList();
    }

    /** From the start, without a break. On-demand nodes that finish the work are there where some run gets to them. */
    static List<HeldPeriod> of(Scenario scenario, Evaluation plan) {
        return new HeldPeriods(scenario, plan).periods();
    }

    private List<HeldPeriod> periods() {
        NavigableSet<Instant> edges = new TreeSet<>(ends);
        plan.purchase().dated().forEach(segment -> edges.add(segment.start()));
        edges.add(scenario.start());
        edges.remove(Instant.MAX);
        List<HeldPeriod> periods = new ArrayList<>();
        for (Instant from : edges.tailSet(scenario.start(), true)) {
            HeldPeriod period = period(from, Optional.ofNullable(edges.higher(from)));
            if (period.until().isPresent()
                    || plan.purchase().tailNodes() > 0
                    || (period.reached() > 0 && plan.plan().mayUseOnDemand())) {
                periods.add(period);
            }
        }
        return List.copyOf(periods);
    }

    private HeldPeriod period(Instant from, Optional<Instant> until) {
        double opens = Seconds.between(scenario.start(), from);
        double closes = until.map(end -> Seconds.between(scenario.start(), end)).orElse(Double.POSITIVE_INFINITY);
        // The on-demand nodes of a spot plan are only what it falls back on.
        boolean spot = plan.purchase().uses(PurchaseKind.SPOT);
        List<Window> windows = plan.model().timeline().stream()
                .filter(window -> window.opens() < closes && window.closes() > opens && spot == (window.spot() > 0))
                .toList();
        List<Integer> reserved = IntStream.range(0, segments.size())
                .filter(i -> segments.get(i) instanceof Reservation reservation
                        && !reservation.start().isAfter(from)
                        && ends.get(i).isAfter(from))
                .boxed()
                .toList();
        double[] hours = plan.outcome().hours().samples();
        return new HeldPeriod(
                from,
                until,
                nodes(reserved, true),
                nodes(reserved, false),
                most(windows, Window::onDemand),
                most(windows, Window::spot),
                most(windows, Window::working),
                reserved,
                (double) Arrays.stream(hours)
                                .filter(taken -> taken * Seconds.HOUR > opens)
                                .count()
                        / hours.length);
    }

    /** A reservation that is extended has no cut-off of its own. Of several alike, each extension takes the first left. */
    private Instant end(int place) {
        if (!(segments.get(place) instanceof Reservation reservation)) {
            return segments.get(place) instanceof Segment.Dated dated ? dated.end() : Instant.MAX;
        }
        long extensions = segments.stream()
                .filter(other -> other instanceof Reservation next
                        && next.extension()
                        && next.nodes() == reservation.nodes()
                        && next.start().equals(reservation.end()))
                .count();
        long earlierAlike = segments.subList(0, place).stream()
                .filter(other -> other instanceof Reservation earlier
                        && earlier.nodes() == reservation.nodes()
                        && earlier.end().equals(reservation.end()))
                .count();
        return earlierAlike < extensions
                ? reservation.end()
                : reservation.end().minus(plan.plan().site().platform().cutoff());
    }

    private int nodes(List<Integer> places, boolean owned) {
        return places.stream()
                .map(segments::get)
                .filter(segment -> segment instanceof Reservation reservation && reservation.owned() == owned)
                .mapToInt(Segment::nodes)
                .sum();
    }

    private static int most(List<Window> windows, ToIntFunction<Window> nodes) {
        return windows.stream().mapToInt(nodes).max().orElse(0);
    }
}
