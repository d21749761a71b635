package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.purchase.Holding;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Makes up what reservations lack with on-demand nodes: beside them, across their gaps and before them. */
record Mixes(Scenario scenario, Site site, int held) {
    /** Each level also fills what the ones before it do. */
    enum Fill {
        NOTHING,
        BESIDE,
        GAPS,
        BEFORE
    }

    /** The distinct purchases, leanest first, in which all the nodes are held at some time. */
    List<Purchase> all(Purchase reservations, Fill most) {
        return Arrays.stream(Fill.values())
                .filter(fill -> fill.compareTo(most) <= 0)
                .flatMap(fill -> filled(reservations, fill).stream())
                .distinct()
                .toList();
    }

    /** Empty where the scenario does not allow the on-demand nodes, or the cluster would never be whole. */
    Optional<Purchase> filled(Purchase reservations, Fill fill) {
        Duration cutoff = site.platform().cutoff();
        List<Holding> holdings = Holding.of(reservations, scenario.start(), cutoff);
        List<Instant> edges = Holding.edges(holdings, scenario.start());
        List<Segment> added = new ArrayList<>();
        boolean whole = false;
        for (int i = 0; i + 1 < edges.size(); i++) {
            Instant from = edges.get(i);
            Instant until = edges.get(i + 1);
            int missing = held - Holding.nodes(holdings, holding -> holding.holds(from));
            Fill needed = missing < held ? Fill.BESIDE : i == 0 ? Fill.BEFORE : Fill.GAPS;
            // The hour between one reservation's cut-off and the next is too short to set nodes up in.
            boolean fills = missing > 0
                    && fill.compareTo(needed) >= 0
                    && until.isAfter(from.plus(cutoff))
                    && (needed == Fill.BESIDE || arriveInTime(from, until));
            if (fills && !site.purchaseOptions().allowsOnDemand(missing)) {
                return Optional.empty();
            }
            if (fills) {
                added.add(new Segment.OnDemandSpan(missing, from, until));
            }
            whole |= missing <= 0 || (fills && needed == Fill.BESIDE);
        }
        return whole ? Optional.of(reservations.plus(added)) : Optional.empty();
    }

    /** False where even a short wait for on-demand nodes would outlast the time that they are to fill. */
    private boolean arriveInTime(Instant from, Instant until) {
        boolean alreadyHeld = from.equals(scenario.start()) && scenario.running();
        return alreadyHeld
                || site.reliability()
                                .assumptions()
                                .get(Assumption.ON_DEMAND_WAIT)
                                .p10()
                        < Seconds.between(from, until);
    }

    /** How far a purchase is filled. */
    Fill fillOf(Purchase purchase) {
        Purchase reservations = Purchase.of(purchase.reservations());
        return Arrays.stream(Fill.values())
                .filter(fill ->
                        filled(reservations, fill).filter(purchase::equals).isPresent())
                .findFirst()
                .orElse(Fill.BESIDE);
    }
}
