package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.purchase.PurchaseOptions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/** Picks, of all a site's clusters, the few that are worth trying on some number of nodes. */
final class Clusters {
    /** Of on-demand sizes that are closer than this ratio, only the one that does the work cheapest is tried. */
    private static final double SIZE_STEP = 1.2;

    private static final Comparator<RunTimes> BY_SIZE = Comparator.comparingInt(RunTimes::held);
    private static final Comparator<RunTimes> BY_TIME = Comparator.comparingDouble(RunTimes::typicalSeconds);

    private final List<RunTimes> all;
    private final Map<Integer, List<RunTimes>> within = new HashMap<>();
    private final Map<Integer, List<RunTimes>> justAbove = new HashMap<>();

    Clusters(List<RunTimes> all) {
        this.all = all;
    }

    /** The sizes for on-demand nodes, smallest first. The fastest within the quota and beyond it are among them. */
    List<RunTimes> forOnDemand(PurchaseOptions options) {
        return Stream.of(
                        bestOfEach(
                                all,
                                cluster -> (int) (Math.log(cluster.held()) / Math.log(SIZE_STEP)),
                                Comparator.comparingDouble(RunTimes::typicalUsdOnDemand)),
                        bestOfEach(all, cluster -> options.allowsOnDemand(cluster.held()) ? 1 : 0, BY_TIME))
                .flatMap(List::stream)
                .distinct()
                .sorted(BY_SIZE)
                .toList();
    }

    /** For each number of spares, the largest cluster that so many nodes hold, and the fastest. */
    List<RunTimes> within(int nodes) {
        return within.computeIfAbsent(nodes, key -> {
            List<RunTimes> held =
                    all.stream().filter(cluster -> cluster.held() <= nodes).toList();
            return Stream.of(BY_SIZE.reversed(), BY_TIME)
                    .flatMap(order ->
                            bestOfEach(held, cluster -> cluster.config().spares(), order).stream())
                    .distinct()
                    .toList();
        });
    }

    /** For each number of spares, the smallest cluster that so many nodes do not hold. */
    List<RunTimes> justAbove(int nodes) {
        return justAbove.computeIfAbsent(
                nodes,
                key -> bestOfEach(
                        all.stream().filter(cluster -> cluster.held() > nodes).toList(),
                        cluster -> cluster.config().spares(),
                        BY_SIZE));
    }

    private static List<RunTimes> bestOfEach(
            List<RunTimes> among, Function<RunTimes, Integer> group, Comparator<RunTimes> order) {
        Map<Integer, RunTimes> best = new TreeMap<>();
        among.forEach(cluster -> best.merge(group.apply(cluster), cluster, BinaryOperator.minBy(order)));
        return List.copyOf(best.values());
    }
}
