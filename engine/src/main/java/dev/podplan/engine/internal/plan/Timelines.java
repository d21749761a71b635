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
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** Lays a purchase out as the windows in which the same nodes are held. */
final class Timelines {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    private final Scenario scenario;
    private final RunConfig config;
    private final IntFunction<NodeFit> fits;
    private final List<Integer> sizes;
    private final List<Window> windows = new ArrayList<>();

    /** The nodes of a stretch that were held in the one before. */
    private record Staying(int all, int reserved) {}

    private Timelines(Scenario scenario, RunConfig config, IntFunction<NodeFit> fits, List<Integer> sizes) {
        this.scenario = scenario;
        this.config = config;
        this.fits = fits;
        this.sizes = sizes;
    }

    /** Each number of working nodes that comes up is added to {@code sizes}, and its place there is the window's pace. */
    static List<Window> of(Scenario scenario, Plan plan, IntFunction<NodeFit> fits, List<Integer> sizes) {
        Timelines timelines = new Timelines(scenario, plan.config(), fits, sizes);
        timelines.lay(plan.purchase());
        return List.copyOf(timelines.windows);
    }

    private void lay(Purchase purchase) {
        if (purchase.uses(PurchaseKind.SPOT)) {
            windows.add(new Window(
                    0, NEVER, Window.Entry.SETUP, 0, 0, config.heldNodes(), 0, config.nodes(), 0, Optional.empty()));
        }
        List<Holding> holdings =
                Holding.of(purchase, scenario.start(), config.site().platform().cutoff());
        List<Instant> edges = Holding.edges(holdings, scenario.start());
        for (int i = 0; i + 1 < edges.size(); i++) {
            Instant at = edges.get(i);
            int reserved = Holding.nodes(holdings, held -> held.holds(at) && held.reserved());
            int onDemand = Holding.nodes(holdings, held -> held.holds(at) && !held.reserved());

            Predicate<Holding> stays = held -> held.holds(at) && held.from().isBefore(at);
            Staying staying =
                    new Staying(Holding.nodes(holdings, stays), Holding.nodes(holdings, stays.and(Holding::reserved)));
            add(
                    Seconds.between(scenario.start(), at),
                    Seconds.between(scenario.start(), edges.get(i + 1)),
                    reserved,
                    onDemand,
                    staying);
        }
        double lastUsed = windows.stream()
                .filter(window -> window.spot() == 0)
                .mapToDouble(Window::closes)
                .max()
                .orElse(0);
        int tail = purchase.tailNodes();
        add(
                lastUsed,
                NEVER,
                0,
                fits.apply(tail - config.spares()).everyJob() ? tail : config.heldNodes(),
                new Staying(0, 0));
        Window first = windows.get(0);
        if (first.opens() == 0 && first.spot() == 0 && scenario.running()) {
            windows.set(
                    0,
                    holdsAlready(first, purchase)
                            ? first.entered(Window.Entry.RUNNING)
                            : first.withMeanwhile(first.meanwhile().map(alone -> alone.entered(Window.Entry.RUNNING))));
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

    /** Adds a stretch, cut at the edges of the weekly schedule if there is one.  */
    private void add(double from, double until, int reserved, int onDemand, Staying staying) {
        Cluster.Schedule schedule = config.site()
                .cluster()
                .schedule()
                .filter(given -> given.nodes() < config.nodes())
                .orElse(null);
        if (schedule == null) {
            open(from, until, Window.Entry.SETUP, reserved, onDemand, config.nodes(), staying);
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
                    at > from ? new Staying(reserved + onDemand, reserved) : staying);
            at = end;
        }
    }

    private void open(
            double from, double until, Window.Entry entry, int reserved, int onDemand, int wanted, Staying staying) {
        Window window = window(from, until, entry, reserved, onDemand, wanted, staying.reserved())
                .orElse(null);
        if (window == null) {
            return;
        }
        Window last = windows.isEmpty() ? null : windows.get(windows.size() - 1);
        // A job need not stop for nodes that come or go, if its size is the same and enough of them stay.
        if (last != null
                && last.closes() == from
                && last.pace() == window.pace()
                && last.onDemand() == onDemand
                && staying.all() >= window.working() + config.spares()) {
            windows.set(windows.size() - 1, last.closingAt(until));
        } else {
            windows.add(
                    onDemand == 0
                            ? window
                            : window.withMeanwhile(window(from, until, Window.Entry.SETUP, reserved, 0, wanted, 0)));
        }
    }

    /** Empty where no job can run on the nodes. */
    private Optional<Window> window(
            double from, double until, Window.Entry entry, int reserved, int onDemand, int wanted, int staying) {
        int working = fits.apply(Math.min(wanted, reserved + onDemand - config.spares()))
                .working();
        if (working == 0) {
            return Optional.empty();
        }
        if (!sizes.contains(working)) {
            sizes.add(working);
        }
        return Optional.of(new Window(
                from, until, entry, reserved, onDemand, 0, sizes.indexOf(working), working, staying, Optional.empty()));
    }
}
