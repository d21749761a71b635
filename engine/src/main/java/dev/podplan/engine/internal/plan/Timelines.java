package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.purchase.Holding;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;

/** Lays a purchase out as the windows in which the same nodes are held. */
final class Timelines {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    private final Scenario scenario;
    private final RunConfig config;
    private final IntUnaryOperator paces;
    private final List<Window> windows = new ArrayList<>();

    private Timelines(Scenario scenario, RunConfig config, IntUnaryOperator paces) {
        this.scenario = scenario;
        this.config = config;
        this.paces = paces;
    }

    /** {@code paces} gives the pace for a number of working nodes, or -1 where the jobs cannot run on so few. */
    static List<Window> of(Scenario scenario, Plan plan, IntUnaryOperator paces) {
        Timelines timelines = new Timelines(scenario, plan.config(), paces);
        timelines.lay(plan.purchase());
        return List.copyOf(timelines.windows);
    }

    private void lay(Purchase purchase) {
        if (purchase.uses(PurchaseKind.SPOT)) {
            windows.add(new Window(0, NEVER, Window.Entry.SETUP, 0, 0, config.heldNodes(), 0));
        }
        List<Holding> holdings =
                Holding.of(purchase, scenario.start(), config.site().platform().cutoff());
        List<Instant> edges = Holding.edges(holdings, scenario.start());
        for (int i = 0; i + 1 < edges.size(); i++) {
            Instant at = edges.get(i);
            int reserved = Holding.nodes(holdings, held -> held.holds(at) && held.reserved());
            int onDemand = Holding.nodes(holdings, held -> held.holds(at) && !held.reserved());
            // The job need not stop for nodes that come or go if enough of them stay.
            int staying = Holding.nodes(
                    holdings, held -> held.holds(at) && held.from().isBefore(at));
            add(
                    Seconds.between(scenario.start(), at),
                    Seconds.between(scenario.start(), edges.get(i + 1)),
                    reserved,
                    onDemand,
                    staying >= Math.min(config.heldNodes(), reserved + onDemand));
        }
        double lastUsed = windows.stream()
                .filter(window -> window.spot() == 0)
                .mapToDouble(Window::closes)
                .max()
                .orElse(0);
        int tail = purchase.tailNodes();
        add(lastUsed, NEVER, 0, tail > 0 && workable(tail) ? tail : config.heldNodes(), false);
        Window first = windows.get(0);
        if (first.opens() == 0 && first.spot() == 0 && scenario.running() && holdsAlready(first, purchase)) {
            windows.set(
                    0,
                    new Window(
                            0,
                            first.closes(),
                            Window.Entry.RUNNING,
                            first.reserved(),
                            first.onDemand(),
                            0,
                            first.pace()));
        }
    }

    /** A run that is on a reservation has yet to ask for on-demand nodes, unless they were there before the start. */
    private boolean holdsAlready(Window first, Purchase purchase) {
        Instant start = scenario.start();
        boolean onReservation = first.reserved() > 0
                || config.site().purchaseOptions().owned().stream()
                        .flatMap(plan -> plan.blocks().stream())
                        .anyMatch(block ->
                                !block.start().isAfter(start) && block.end().isAfter(start));
        return first.onDemand() == 0
                || !onReservation
                || purchase.onDemandSpans().stream()
                        .anyMatch(span -> span.start().isBefore(start));
    }

    private boolean workable(int held) {
        return held > config.spares() && paces.applyAsInt(Math.min(config.nodes(), held - config.spares())) >= 0;
    }

    /** Adds a stretch, cut at the edges of the weekly schedule if there is one. */
    private void add(double from, double until, int reserved, int onDemand, boolean sameNodes) {
        Cluster.Schedule schedule = config.site()
                .cluster()
                .schedule()
                .filter(given -> given.nodes() < config.nodes())
                .orElse(null);
        if (schedule == null) {
            open(from, until, Window.Entry.SETUP, reserved, onDemand, config.nodes(), sameNodes);
            return;
        }
        double at = from;
        double[] ends = DoubleStream.concat(
                        Arrays.stream(schedule.hours().edges()).filter(edge -> edge > from && edge < until),
                        DoubleStream.of(until))
                .toArray();
        for (double end : ends) {
            int wanted = schedule.hours().contains(at) ? schedule.nodes() : config.nodes();
            boolean resized = at > from
                    && !windows.isEmpty()
                    && windows.get(windows.size() - 1).closes() == at;
            open(
                    at,
                    end,
                    resized ? Window.Entry.RESIZE : Window.Entry.SETUP,
                    reserved,
                    Math.min(onDemand, Math.max(0, wanted + config.spares() - reserved)),
                    wanted,
                    sameNodes || at > from);
            at = end;
        }
    }

    private void open(
            double from, double until, Window.Entry entry, int reserved, int onDemand, int wanted, boolean sameNodes) {
        int working = Math.min(wanted, reserved + onDemand - config.spares());
        int pace = working < 1 ? -1 : paces.applyAsInt(working);
        if (pace < 0) {
            return;
        }
        Window last = windows.isEmpty() ? null : windows.get(windows.size() - 1);
        if (sameNodes && last != null && last.closes() == from && last.pace() == pace && last.onDemand() == onDemand) {
            windows.set(
                    windows.size() - 1,
                    new Window(last.opens(), until, last.entry(), last.reserved(), onDemand, 0, pace));
        } else {
            windows.add(new Window(from, until, entry, reserved, onDemand, 0, pace));
        }
    }
}
