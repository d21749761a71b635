package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the node counts and lengths to ask AWS about, from the best estimated plans. */
final class OfferingQueries {
    private static final int SIZES = 5;

    private OfferingQueries() {}

    /** For each promising size, its cheapest length and one that holds the run; then a day more than each. */
    static List<OfferingQuery> of(Search search) {
        Scenario scenario = search.scenario();
        List<Score> plans = search.coarse().all().stream()
                .filter(score -> score.plan().purchase().toBuy().stream()
                        .anyMatch(segment -> segment.kind() == PurchaseKind.TRAINING_PLAN))
                .sorted(Ranking.CHEAPEST_FEASIBLE)
                .toList();
        List<Plan> wanted = new ArrayList<>();
        for (List<Score> clusterSize :
                Search.byClusterSize(plans).stream().limit(SIZES).toList()) {
            wanted.add(clusterSize.get(0).plan());
            clusterSize.stream()
                    .filter(score -> scenario.limits().met(score.withinReservation()))
                    .findFirst()
                    .ifPresent(whole -> wanted.add(whole.plan()));
        }
        return Stream.of(0, 1)
                .flatMap(extra -> wanted.stream().map(plan -> query(scenario, plan, extra)))
                .distinct()
                .toList();
    }

    private static OfferingQuery query(Scenario scenario, Plan plan, int extraDays) {
        Site site = plan.site();
        Reservation first = plan.purchase().toBuy().get(0);
        int days = Math.min(
                site.platform().rules(first.kind()).mostDays(),
                (int) Math.round(plan.purchase().days()) + extraDays);
        Instant after = first.extension()
                ? first.start()
                : scenario.start().plus(site.purchaseOptions().leadTime());
        return new OfferingQuery(
                site.region(),
                site.instanceName(),
                site.platform().target(),
                first.nodes(),
                days,
                after,
                Optional.empty());
    }
}
