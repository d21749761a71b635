package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/**
 * One thing that a purchase may hold, whole or not at all: a quote, an estimate, an extension or a plan that is owned.
 *
 * @param reservations made only when they are needed, since few estimates get that far
 * @param usd what it adds to the bill, with discount and tax
 * @param slot a purchase holds at most one piece of a slot, such as one extension of a plan
 * @param estimates how many of the {@link #MOST_ESTIMATES} of a purchase it uses up
 * @param count how many reservations of its own it is; an extension is none
 */
record Piece(
        Supplier<List<Reservation>> reservations, List<Span> spans, double usd, Object slot, int estimates, int count) {
    /** Each estimate needs a quote of its own, and all of them must be had in one zone. */
    static final int MOST_ESTIMATES = 2;

    /**
     * Nodes that can be used from one second after the start until another.
     *
     * @param goesOn whether they were already held just before, so that the job need not stop
     */
    record Span(double from, double until, int nodes, boolean goesOn) {
        /** An extension takes over at the cut-off that it puts off. */
        static Span of(Scenario scenario, Site site, Instant start, Instant end, int nodes, boolean extension) {
            double cutoff = Seconds.of(site.platform().cutoff());
            double from = Seconds.between(scenario.start(), start) - (extension ? cutoff : 0);
            return new Span(
                    Math.max(0, from), Math.max(0, Seconds.between(scenario.start(), end) - cutoff), nodes, extension);
        }
    }

    static Piece of(Scenario scenario, Site site, List<Reservation> blocks) {
        Reservation first = blocks.get(0);
        return new Piece(
                () -> blocks,
                blocks.stream()
                        .map(block ->
                                Span.of(scenario, site, block.start(), block.end(), block.nodes(), block.extension()))
                        .toList(),
                Fee.of(Purchase.of(blocks).upfront(), site.prices(), scenario.accounting())
                        .taxed()
                        .usd(),
                first.extension() ? List.of(first.start(), first.nodes()) : blocks,
                0,
                first.extension() ? 0 : 1);
    }

    double from() {
        return spans.get(0).from();
    }

    /** Whether it may join these pieces. */
    boolean goesWith(List<Piece> others) {
        int used = estimates;
        for (Piece other : others) {
            used += other.estimates;
            if (other.slot.equals(slot)) {
                return false;
            }
        }
        return used <= MOST_ESTIMATES;
    }
}
