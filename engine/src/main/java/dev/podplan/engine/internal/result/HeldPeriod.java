package dev.podplan.engine.internal.result;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

/**
 * A stretch of the run in which the same nodes are held. One that holds none is a wait or a gap.
 *
 * @param until when nodes next come or go. A reservation's nodes go at the platform's cut-off, before its end. Null for
 *     nodes that are held until the work is done
 * @param ownedNodes in reservations that are paid for already
 * @param boughtNodes in reservations that are still to be paid for
 * @param nodesInUse the most that a job works on; 0 where too few are held for the jobs. Spares come on top
 * @param segments the reservations that hold nodes, by their places from 0 in {@code plan.purchase.segments}
 * @param reached the share of runs that are not done before it begins
 */
public record HeldPeriod(
        Instant from,
        Optional<Instant> until,
        int ownedNodes,
        int boughtNodes,
        int onDemandNodes,
        int spotNodes,
        int nodesInUse,
        List<Integer> segments,
        double reached) {

    public int heldNodes() {
        return ownedNodes + boughtNodes + onDemandNodes + spotNodes;
    }

    /** The different numbers of some nodes that a timeline has, ascending and without 0. */
    public static List<Integer> sizes(List<HeldPeriod> timeline, ToIntFunction<HeldPeriod> counted) {
        return timeline.stream()
                .map(counted::applyAsInt)
                .filter(nodes -> nodes > 0)
                .distinct()
                .sorted()
                .toList();
    }
}
