package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.OfferingReason;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.Reasons;
import dev.podplan.engine.internal.result.Verdict;
import dev.podplan.engine.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges every offering against the chosen plan. */
final class Verdicts {
    private final Selection selection;
    private final Scenario scenario;
    private final Evaluation best;

    /** The chosen plan's site comes first, since its reason is the one given where no site can use an offering. */
    private final List<Offerings> sites;

    /** Each size's likeliest configuration, by what it buys. Looking this up keeps the work in step with the offerings. */
    private final Map<List<Reservation>, List<Candidate>> byPurchase;

    private final List<Verdict> verdicts = new ArrayList<>();
    private Optional<Rival> runnerUp = Optional.empty();

    private Verdicts(Selection selection) {
        this.selection = selection;
        this.scenario = selection.search().scenario();
        this.best = selection.best();
        this.sites = Stream.concat(Stream.of(best.plan().site()), scenario.sites().stream())
                .map(site -> new Offerings(scenario, site))
                .toList();
        SearchSpace space = selection.search().space();
        this.byPurchase = space.clusterSizes().stream()
                .flatMap(size -> space.candidates(size, space.estimates(size).get(0)).stream())
                .collect(Collectors.groupingBy(
                        candidate -> candidate.plan().purchase().toBuy()));
    }

    static Verdicts of(Selection selection) {
        Verdicts judged = new Verdicts(selection);
        selection.best().plan().site().purchaseOptions().supply().offerings().forEach(judged::judge);
        return judged;
    }

    List<Verdict> all() {
        return List.copyOf(verdicts);
    }

    /** Of all that were judged, only this plan's runs are kept, since there may be thousands of offerings. */
    Optional<Rival> runnerUp() {
        return runnerUp;
    }

    private void judge(Offering offering) {
        Offerings usable = sites.stream()
                .filter(site -> site.unusable(offering).isEmpty())
                .findFirst()
                .orElse(null);
        if (usable == null) {
            reject(offering, sites.get(0).unusable(offering).orElseThrow());
            return;
        }
        List<Reservation> segments = usable.segments(offering);
        List<Candidate> alone = byPurchase.get(segments);
        if (best.purchase().toBuy().containsAll(segments) && best.meetsLimits()) {
            add(offering, Verdict.Ruling.BUY, Reasons.of(new PlanReason.Best()), Optional.of(best.cost()));
        } else if (alone == null) {
            reject(offering, new OfferingReason.WrongSize(segments.get(0).nodes()));
        } else if (selection.winner().plan().purchase().toBuy().equals(segments)) {
            lost(offering, best);
        } else {
            lost(
                    offering,
                    selection.evaluationOnce(telling(selection.search().coarse().score(alone))));
        }
    }

    private void lost(Offering offering, Evaluation plan) {
        Reasons why = Losses.why(scenario, plan, best);
        add(
                offering,
                plan.meetsLimits() ? Verdict.Ruling.POSSIBLE : Verdict.Ruling.REJECTED,
                why,
                Optional.of(plan.cost()));
        if (plan.meetsLimits()
                && runnerUp.stream()
                        .allMatch(other -> plan.cost() < other.evaluation().cost())) {
            runnerUp = Optional.of(
                    new Rival(plan.assured() ? Alternative.Role.WHOLE_PLAN : Alternative.Role.LEAN_PLAN, plan, why));
        }
    }

    private void reject(Offering offering, OfferingReason why) {
        add(offering, Verdict.Ruling.REJECTED, Reasons.of(why), Optional.empty());
    }

    private void add(Offering offering, Verdict.Ruling ruling, Reasons why, Optional<Double> cost) {
        verdicts.add(new Verdict(
                offering.id(), ruling, why, cost, offering.fee().filter(fee -> Offerings.inDollars(offering))));
    }

    /** The best way to use an offering; where none meets the limits, the plainest, whose reason is the offering's own. */
    private static Candidate telling(List<Score> ways) {
        boolean anyFeasible = ways.stream().anyMatch(Score::feasible);
        Comparator<Score> plainest = Comparator.comparingInt(
                score -> anyFeasible ? 0 : score.plan().purchase().segments().size());
        return Collections.min(ways, plainest.thenComparing(Ranking.CHEAPEST_FEASIBLE))
                .candidate();
    }
}
