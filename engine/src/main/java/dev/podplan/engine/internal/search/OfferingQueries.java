package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.purchase.OfferingQuery;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the node counts and lengths to ask AWS about, from the best estimated plans. */
final class OfferingQueries {
    /** Half of the searches that one request may make, so that a second round can build on the replies of the first. */
    static final int MOST_IN_A_ROUND = 12;

    private static final int SIZES = 5;

    private OfferingQueries() {}

    /** For each promising size, the pieces of its cheapest plan and of one that holds the run; then a day more than each. */
    static List<OfferingQuery> of(Search search) {
        search.explore();
        Scenario scenario = search.scenario();
        List<Score> plans = search.coarse().all().stream()
                .filter(score -> score.plan().purchase().toBuy().stream()
                        .anyMatch(segment -> segment.kind() == PurchaseKind.TRAINING_PLAN))
                .sorted(Comparator.comparing((Score score) -> !score.feasible())
                        .thenComparingInt(Score::pieces)
                        .thenComparing(Ranking.CHEAPEST_FEASIBLE))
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
        List<OfferingQuery> exact =
                wanted.stream().flatMap(plan -> pieces(scenario, plan)).toList();
        return Stream.concat(exact.stream(), exact.stream().map(query -> query.of(query.nodes(), query.days() + 1)))
                .filter(query -> query.days()
                        <= scenario.sites().stream()
                                .flatMap(site -> site.platform().reservations().values().stream())
                                .mapToInt(ReservationRules::mostDays)
                                .max()
                                .orElse(0))
                .distinct()
                .toList();
    }

    /** Two of any of these would do in place of one of the plan's pieces, in a row or side by side. */
    static List<OfferingQuery> halves(Scenario scenario, Plan plan) {
        return pieces(scenario, plan)
                .flatMap(whole -> Stream.of(
                        whole.of(whole.nodes(), (whole.days() + 1) / 2),
                        whole.of((whole.nodes() + 1) / 2, whole.days()),
                        whole.of((whole.nodes() + 1) / 2, (whole.days() + 1) / 2)))
                .toList();
    }

    /** An extension is asked for as a new plan that begins when the owned one ends. */
    private static Stream<OfferingQuery> pieces(Scenario scenario, Plan plan) {
        Site site = plan.site();
        Instant earliest = scenario.start().plus(site.purchaseOptions().leadTime());
        return plan.purchase().toBuy().stream()
                .filter(piece -> piece.kind() == PurchaseKind.TRAINING_PLAN)
                .map(piece -> new OfferingQuery(
                        site.region(),
                        site.instanceName(),
                        site.platform().target(),
                        piece.nodes(),
                        (int) Math.round(piece.seconds() / Seconds.DAY),
                        plan.purchase().owned().stream()
                                        .anyMatch(held -> !held.end().isAfter(piece.start()))
                                ? piece.start()
                                : earliest,
                        Optional.empty()));
    }
}
