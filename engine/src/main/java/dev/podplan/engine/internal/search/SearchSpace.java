package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.LeftOut;
import dev.podplan.engine.internal.result.SizeReason;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.storage.FileSystem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** All candidate plans, as a tree that is grown only where it is visited: sizes, their configurations, their purchases. */
final class SearchSpace {
    private final List<ClusterSize> clusterSizes = new ArrayList<>();
    private final List<LeftOut> leftOut = new ArrayList<>();
    private final IdentityHashMap<Site, List<Optional<FileSystem>>> storage = new IdentityHashMap<>();
    private final IdentityHashMap<Site, Purchases> purchases = new IdentityHashMap<>();
    private final Map<ClusterSize, List<ConfigEstimate>> estimates = new HashMap<>();
    private final Map<ConfigEstimate, List<Candidate>> candidates = new HashMap<>();

    /** It has no sizes where the scenario allows no plan at all. */
    SearchSpace(Scenario scenario, Speeds speeds, Workers workers) {
        scenario.unusable()
                .forEach(site ->
                        leftOut.add(new LeftOut(site.what(), new SizeReason.Unreadable(site.key(), site.reason()))));
        List<ClusterSize> sized = new ArrayList<>();
        for (Site site : scenario.sites()) {
            FileSystems systems = FileSystems.of(site);
            if (systems.obstacle().isPresent()) {
                leftOut.add(new LeftOut(site.label(), systems.obstacle().orElseThrow()));
                continue;
            }
            storage.put(site, systems.usable());
            purchases.put(site, new Purchases(scenario, site));
            ClusterSizes found = new ClusterSizes(scenario, site, speeds, workers);
            sized.addAll(found.found());
            leftOut.addAll(found.leftOut());
        }
        List<List<ConfigEstimate>> listed = workers.map(
                sized,
                clusterSize -> new ConfigEstimates(clusterSize, scenario.stepsDone())
                        .list(Objects.requireNonNull(storage.get(clusterSize.site()))));
        for (int i = 0; i < sized.size(); i++) {
            admit(sized.get(i), listed.get(i));
        }
        if (clusterSizes.isEmpty()) {
            // Where nothing allowed is on sale, on-demand stands in as the closest plan, and misses a limit.
            for (int i = 0; i < sized.size(); i++) {
                standIn(sized.get(i), listed.get(i));
            }
        }
    }

    List<ClusterSize> clusterSizes() {
        return clusterSizes;
    }

    List<LeftOut> leftOut() {
        return List.copyOf(leftOut);
    }

    Purchases purchases(Site site) {
        return Objects.requireNonNull(purchases.get(site));
    }

    List<ConfigEstimate> estimates(ClusterSize clusterSize) {
        return Objects.requireNonNull(estimates.get(clusterSize));
    }

    List<Candidate> candidates(ClusterSize clusterSize, ConfigEstimate estimate) {
        return candidates.computeIfAbsent(
                estimate,
                key -> purchases(clusterSize.site()).of(estimate).stream()
                        .map(purchase -> new Candidate(clusterSize, estimate, purchase))
                        .toList());
    }

    List<Candidate> candidates(List<ClusterSize> among) {
        return among.stream()
                .flatMap(clusterSize ->
                        estimates(clusterSize).stream().flatMap(estimate -> candidates(clusterSize, estimate).stream()))
                .toList();
    }

    /** About how many candidates the sizes hold, without making them all. */
    long size(List<ClusterSize> among) {
        return among.stream()
                .mapToLong(clusterSize -> (long) estimates(clusterSize).size()
                        * candidates(clusterSize, estimates(clusterSize).get(0)).size())
                .sum();
    }

    /** The reason to give where there is no size: that of the size that came nearest to working. */
    InfeasibleException whyEmpty() {
        LeftOut last = leftOut.get(leftOut.size() - 1);
        boolean ofTheJobs = last.reason() instanceof SizeReason.JobCannotRun
                || last.reason() instanceof SizeReason.JobAsksForMore
                || last.reason() instanceof SizeReason.NoJobUsesIt;
        return (ofTheJobs ? LeftOut.lastForMemory(leftOut).orElse(last) : last).refusal();
    }

    private void admit(ClusterSize clusterSize, List<ConfigEstimate> listed) {

        // What can be bought depends on the nodes held and on their market alone.
        Map<List<Object>, Boolean> onSale = new HashMap<>();
        List<ConfigEstimate> buyable = listed.stream()
                .filter(estimate -> onSale.computeIfAbsent(
                        List.of(estimate.config().spares(), estimate.spot()),
                        key -> !candidates(clusterSize, estimate).isEmpty()))
                .toList();
        if (buyable.isEmpty()) {
            SizeReason why = listed.isEmpty()
                    ? new SizeReason.InterruptedTooOften(
                            ConfigEstimates.MOST_INTERRUPTIONS,
                            clusterSize.site().purchaseOptions().kinds().equals(Set.of(PurchaseKind.SPOT)))
                    : new SizeReason.NotOnSale();
            leftOut.add(ClusterSizes.leftOut(clusterSize.site(), clusterSize.nodes(), why));
        } else {
            clusterSizes.add(clusterSize);
            estimates.put(clusterSize, buyable);
        }
    }

    private void standIn(ClusterSize clusterSize, List<ConfigEstimate> listed) {
        listed.stream().filter(estimate -> !estimate.spot()).findFirst().ifPresent(estimate -> {
            clusterSizes.add(clusterSize);
            estimates.put(clusterSize, List.of(estimate));
            candidates.put(
                    estimate,
                    List.of(new Candidate(
                            clusterSize,
                            estimate,
                            Purchase.untilDone(
                                    PurchaseKind.ON_DEMAND, estimate.config().heldNodes()))));
        });
    }
}
