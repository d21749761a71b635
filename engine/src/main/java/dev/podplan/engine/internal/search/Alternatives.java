package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.market.Offerings;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Lengths;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.Reasons;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.units.Money;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The plans shown beside a winner: the other ways to buy it, its neighbours, and the frontier. */
final class Alternatives {
    private static final int OTHER_SIZES = 2;
    private static final int OTHER_SITES = 8;
    private static final int MOST_LENGTHENINGS = 8;
    private static final int MOST_FRONTIER_POINTS = 16;

    private final Selection selection;
    private final Search search;
    private final Search purchases;
    private final Scenario scenario;
    private final Evaluation best;

    /** {@code purchases} is a search of the winner's configuration under {@link #anyPurchase}. */
    Alternatives(Selection selection, Search purchases) {
        this.selection = selection;
        this.search = selection.search();
        this.purchases = purchases;
        this.scenario = search.scenario();
        this.best = selection.best();
    }

    /** The winner's configuration with on-demand and reservations both allowed, whatever the scenario chose. */
    static Site anyPurchase(Evaluation winner) {
        Site site = winner.config().pinned();
        Set<PurchaseKind> kinds = EnumSet.of(PurchaseKind.ON_DEMAND);
        kinds.addAll(site.purchaseOptions().kinds());
        if (kinds.stream().noneMatch(PurchaseKind::isReservation)) {
            site.platform().reservations().keySet().stream()
                    .filter(site.prices().nodes()::containsKey)
                    .forEach(kinds::add);
        }
        PurchaseOptions purchaseOptions =
                site.purchaseOptions().reopened().withKinds(kinds).withoutQuota();
        return site.withPurchaseOptions(purchaseOptions.withOwned(
                site.purchaseOptions().owned().isEmpty()
                        ? Offerings.asOwned(winner.purchase().owned(), site)
                        : List.of()));
    }

    List<Rival> waysToBuy() {
        if (best.givenUp()) {
            // No way of paying helps a run that does not finish.
            return List.of(new Rival(role(best.purchase(), best.assured()), best, Reasons.of()));
        }
        SearchSpace space = purchases.space();
        List<Score> scores = purchases.coarse().score(space.candidates(space.clusterSizes()));
        Alternative.Role chosen = role(best.purchase(), best.assured());
        List<Rival> ways = new ArrayList<>();
        for (Alternative.Role role : Alternative.Role.values()) {
            if (role == chosen) {
                ways.add(new Rival(role, best, Reasons.of()));
            } else if (role.isWayToBuy()) {
                way(role, scores).ifPresent(ways::add);
            }
        }
        return ways;
    }

    List<Rival> others() {
        List<Rival> others = new ArrayList<>();
        lengthened(-1).ifPresent(shorter -> others.add(lost(Alternative.Role.DAY_SHORTER, shorter)));
        lengthened(1).ifPresent(longer -> others.add(lost(Alternative.Role.DAY_LONGER, longer)));
        ClusterSize own = selection.winner().clusterSize();
        List<Score> leaders =
                Search.byClusterSize(search.coarse().all().stream()
                                .sorted(Ranking.CHEAPEST_FEASIBLE)
                                .toList())
                        .stream()
                        .map(group -> group.get(0))
                        .filter(score -> !score.candidate().clusterSize().equals(own))
                        .toList();
        leaders.stream()
                .filter(score -> score.plan().site().label().equals(own.site().label()))
                .sorted(Comparator.comparingDouble(score ->
                        Math.abs(Math.log((double) score.plan().config().nodes() / own.nodes()))))
                .limit(OTHER_SIZES)
                .forEach(score -> others.add(lost(Alternative.Role.OTHER_SIZE, polished(score))));
        Set<String> seen = new HashSet<>(Set.of(own.site().label()));
        leaders.stream()
                .filter(score -> seen.add(score.plan().site().label()))
                .limit(OTHER_SITES)
                .forEach(score -> others.add(lost(Alternative.Role.OTHER_SITE, polished(score))));
        return others;
    }

    /**
     * The plans that no other beats on both cost and time, cheapest first.
     *
     * <p>The search's own frontier rests on few runs, so each of its plans is simulated again on the winner's draws.
     * Where on-demand nodes cannot be counted on and a reservation then proves too short, the next length stands in for it.
     * A winner that meets the limits must be on the frontier, so two kinds of plan are dropped: those within 3% of its
     * time, which only noise tells from it, and those both cheaper and sooner, which can only have lost by missing a
     * limit. Say that the winner costs $228,000 and takes 11.0 days. A plan of $227,500 and 10.9 days that keeps the
     * budget in only 88% of runs would push it off, and is dropped. One of $240,000 and 6 days stays.
     */
    List<Rival> frontier() {
        List<Score> points = search.frontier();
        for (double step = 0.95; points.size() > MOST_FRONTIER_POINTS; step -= 0.05) {
            points = Ranking.frontier(points, Score::cost, Score::hours, step);
        }
        List<Evaluation> plans = new ArrayList<>(List.of(best));
        for (Score point : points) {
            Evaluation plan = longEnough(point);
            boolean beside = Math.abs(plan.hours() / best.hours() - 1) < 0.03
                    || (plan.hours() < best.hours() && plan.rankedCost() < best.rankedCost());
            if (!search.tooShort(plan) && !(beside && best.meetsLimits())) {
                plans.add(plan);
            }
        }
        return Ranking.frontier(plans, Evaluation::rankedCost, Evaluation::hours, 1).stream()
                .map(plan -> new Rival(
                        Alternative.Role.FRONTIER,
                        plan,
                        plan.equals(best) ? Reasons.of() : Losses.why(scenario, plan, best)))
                .toList();
    }

    private Optional<Rival> way(Alternative.Role role, List<Score> scores) {
        Predicate<Score> fits = score -> role(score.plan().purchase(), holds(score)) == role;
        // A plan too short to hold the run is walked towards one that does.
        Comparator<Score> order = Comparator.comparing((Score score) -> !fits.test(score))
                .thenComparingDouble(score ->
                        role == Alternative.Role.WHOLE_PLAN && !fits.test(score) ? -score.withinReservation() : 0)
                .thenComparing(score -> !score.feasible())
                .thenComparing(Ranking.BY_COST);
        return scores.stream()
                .min(order)
                .map(first -> purchases.climb(purchases.fine().score(first.candidate()), order))
                .filter(fits)
                .map(score -> way(role, confirmed(role, score.candidate())));
    }

    /** A plan that held the run on the search's draws may just fail to on the winner's, and is then lengthened. */
    private Evaluation confirmed(Alternative.Role role, Candidate found) {
        Evaluation plan = selection.evaluationOnce(found);
        Optional<Candidate> longer = Optional.of(found);
        for (int tries = 0;
                role == Alternative.Role.WHOLE_PLAN && !plan.assured() && tries < MOST_LENGTHENINGS;
                tries++) {
            int days = purchases.daysShort(plan);
            longer = longer.flatMap(shorter -> purchases.neighbour(shorter, days));
            plan = longer.map(selection::evaluationOnce).orElse(plan);
        }
        return plan;
    }

    private Rival way(Alternative.Role role, Evaluation plan) {
        Optional<Money> wouldSave = Optional.of(new Money(best.cost() - plan.cost()))
                .filter(saves -> saves.usd() > Losses.HALF_A_DOLLAR && plan.meetsLimits());
        return barred(plan)
                .map(bar -> new Rival(role, plan, Reasons.of(new PlanReason.Barred(bar, wouldSave))))
                .orElseGet(() -> lost(role, plan));
    }

    /** Why the scenario does not allow a purchase, if it does not. */
    private Optional<PlanReason.Bar> barred(Evaluation other) {
        PurchaseOptions purchaseOptions = best.plan().site().purchaseOptions();
        if (other.purchase().segments().stream()
                .anyMatch(segment -> !(segment instanceof Reservation reservation && reservation.owned())
                        && !purchaseOptions.allows(segment.kind()))) {
            return Optional.of(
                    purchaseOptions.kinds().stream().allMatch(PurchaseKind::isReservation)
                            ? PlanReason.Bar.UNRESERVED
                            : PlanReason.Bar.OPTIONS);
        }
        if (purchaseOptions.exceedsQuota(other.purchase())) {
            return Optional.of(PlanReason.Bar.QUOTA);
        }
        boolean fixed = purchaseOptions.supply() instanceof Supply.Fixed
                || (!other.purchase().toBuy().isEmpty() && !purchaseOptions.allowsLength(other.purchase()));
        return fixed ? Optional.of(PlanReason.Bar.STATED_PURCHASE) : Optional.empty();
    }

    private boolean holds(Score score) {
        return score.plan().purchase().reservedOnly() && scenario.limits().met(score.withinReservation());
    }

    private static Alternative.Role role(Purchase purchase, boolean holds) {
        if (purchase.uses(PurchaseKind.SPOT)) {
            return Alternative.Role.SPOT;
        }
        if (holds) {
            return Alternative.Role.WHOLE_PLAN;
        }
        return purchase.toBuy().isEmpty() ? Alternative.Role.ON_DEMAND : Alternative.Role.LEAN_PLAN;
    }

    /** The next length on sale; for a quoted purchase, a day more or less at its own daily fee. */
    private Optional<Evaluation> lengthened(int days) {
        return search.neighbour(selection.winner(), days)
                .map(selection::evaluation)
                .or(() -> Lengths.changed(selection.winner().plan(), days).map(selection::evaluation));
    }

    private Evaluation polished(Score coarse) {
        return longEnough(search.climb(search.fine().score(coarse.candidate()), Ranking.CHEAPEST_FEASIBLE));
    }

    /** The plan on the winner's draws, lengthened if it proves too short there. */
    private Evaluation longEnough(Score score) {
        Evaluation plan = selection.evaluation(score.candidate());
        return search.tooShort(plan)
                ? search.allowedNeighbour(score, search.daysShort(plan))
                        .map(selection::evaluation)
                        .orElse(plan)
                : plan;
    }

    private Rival lost(Alternative.Role role, Evaluation other) {
        boolean hypothetical = role == Alternative.Role.DAY_SHORTER || role == Alternative.Role.DAY_LONGER;
        Optional<PlanReason.Bar> bar = Optional.empty();
        if (hypothetical
                && (selection.isBeatenBy(other)
                        || (other.meetsLimits()
                                && !other.leansUnvouched()
                                && other.rankedCost() < best.rankedCost()))) {
            bar = !best.purchase().offerings().isEmpty() ? Optional.of(PlanReason.Bar.NOT_ON_OFFER) : barred(other);
        }
        return new Rival(
                role,
                other,
                bar.map(why -> Reasons.of(new PlanReason.Barred(why, Optional.empty())))
                        .orElseGet(() -> Losses.why(scenario, other, best)));
    }
}
