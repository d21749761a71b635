package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Verdict;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.units.Format;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges every offering against the chosen plan. */
final class Verdicts {
    private Verdicts() {}

    static List<Verdict> of(Selection selection) {
        return selection.best().plan().site().purchaseOptions().supply().offerings().stream()
                .map(offering -> verdict(selection, offering))
                .toList();
    }

    private static Verdict verdict(Selection selection, Offering offering) {
        Search search = selection.search();
        Scenario scenario = search.scenario();
        Evaluation best = selection.best();
        Offerings here = new Offerings(scenario, best.plan().site());
        Optional<Offerings> usable = Stream.concat(
                        Stream.of(here), scenario.sites().stream().map(site -> new Offerings(scenario, site)))
                .filter(site -> site.unusable(offering).isEmpty())
                .findFirst();
        if (usable.isEmpty()) {
            return new Verdict(
                    offering, Verdict.Kind.REJECTED, here.unusable(offering).orElseThrow(), Optional.empty());
        }
        List<Reservation> segments = usable.orElseThrow().segments(offering);
        if (best.purchase().toBuy().containsAll(segments) && best.meetsLimits()) {
            return new Verdict(
                    offering, Verdict.Kind.BUY, "the best purchase that meets the limits", Optional.of(best));
        }
        SearchSpace space = search.space();
        List<Candidate> alone = space.clusterSizes().stream()
                .flatMap(clusterSize -> space
                        .candidates(clusterSize, space.estimates(clusterSize).get(0))
                        .stream())
                .filter(candidate -> candidate.plan().purchase().toBuy().equals(segments))
                .toList();
        if (alone.isEmpty()) {
            return new Verdict(
                    offering,
                    Verdict.Kind.REJECTED,
                    "wrong size: no cluster that the scenario and its quota allow runs on its "
                            + Format.count(segments.get(0).nodes(), "node"),
                    Optional.empty());
        }
        Evaluation itsBest = selection.winner().plan().purchase().toBuy().equals(segments)
                ? best
                : selection.evaluation(telling(search.coarse().score(alone)));
        return new Verdict(
                offering,
                itsBest.meetsLimits() ? Verdict.Kind.POSSIBLE : Verdict.Kind.REJECTED,
                Descriptions.whyLost(scenario, itsBest, best).full(),
                Optional.of(itsBest));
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
