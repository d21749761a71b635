package dev.podplan.engine.internal.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Picks the plans that could win from the first look at a space, and scores them on many more draws. */
final class Finalists {
    /** How far a mean cost on the coarse draws may be off. */
    private static final double COST_DOUBT = 0.01;

    private static final int FINAL_SIZES = 4;
    private static final int FINALISTS_PER_SIZE = 4;

    /** Contenders that are cheaper than the best finalist get a closer look too, so many at a time. */
    private static final int SECOND_LOOKS = 6;

    private final Search search;
    private final Scorer coarse;
    private final Scorer fine;
    private final double tolerance;

    Finalists(Search search) {
        this.search = search;
        this.coarse = search.coarse();
        this.fine = search.fine();
        this.tolerance = search.scenario().limits().tolerance();
    }

    /** Scores on the fine draws the candidates that could win, and the lengths of plan next to theirs. */
    List<Score> refine(Predicate<Candidate> wanted) {
        List<Score> all = coarse.all().stream()
                .filter(score -> wanted.test(score.candidate()))
                .toList();
        Score leader = Collections.min(all, Ranking.CHEAPEST_FEASIBLE);
        double dearest = leader.feasible() ? leader.cost() * (1 + tolerance + COST_DOUBT) : Double.POSITIVE_INFINITY;
        List<Score> contenders = all.stream()
                .filter(score -> score.margin() >= -coarse.doubt() && score.cost() <= dearest)
                .sorted(Ranking.BY_COST)
                .toList();

        List<Candidate> finalists = new ArrayList<>(
                List.of(leader.candidate(), Ranking.best(all, tolerance).candidate()));
        all.stream()
                .filter(score -> score.margin() >= coarse.doubt())
                .min(Ranking.BY_COST)
                .ifPresent(safe -> finalists.add(safe.candidate()));
        int fewest = contenders.stream().mapToInt(Score::pieces).min().orElse(0);
        List<List<Candidate>> fields = Stream.of(
                        contenders,
                        contenders.stream()
                                .filter(score -> score.pieces() == fewest)
                                .toList())
                .flatMap(Finalists::fields)
                .distinct()
                .toList();
        fields.forEach(finalists::addAll);
        fine.score(finalists);
        fields.forEach(field ->
                search.climb(Collections.min(fine.score(field), Ranking.CHEAPEST_FEASIBLE), Ranking.CHEAPEST_FEASIBLE));
        lookAgain(
                all.stream().filter(score -> score.margin() >= -coarse.doubt()).toList());
        tryOtherStorage(all);
        search.climb(Collections.min(fine.all(), Ranking.CHEAPEST_FEASIBLE), Ranking.CHEAPEST_FEASIBLE);
        return fine.all();
    }

    /** Slower storage may fit in the slack of the best plan's last day, or be worth a day more, so each gets its own length. */
    private void tryOtherStorage(List<Score> explored) {
        Candidate best = Ranking.best(fine.all(), tolerance).candidate();
        explored.stream()
                .map(Score::candidate)
                .filter(other -> other.clusterSize().equals(best.clusterSize())
                        && other.plan().config().spares()
                                == best.plan().config().spares()
                        && other.estimate().spot() == best.estimate().spot())
                .map(other -> search.space()
                        .candidate(other.plan().config(), best.plan().purchase()))
                .distinct()
                .toList()
                .forEach(other -> search.climb(fine.score(other), Ranking.CHEAPEST_FEASIBLE));
    }

    /**
     * The few draws cannot tell which of many purchases near a limit meet it. Those cheaper than the best with room to spare are
     * tried, likeliest first, while that helps. The winner may yet fail on the fresh draws, and the next best is then needed.
     */
    private void lookAgain(List<Score> near) {
        for (List<Double> before = List.of(); ; ) {
            List<Double> cheapest = List.of(cheapestWithMargin(0), cheapestWithMargin(fine.doubt()));
            if (cheapest.equals(before)) {
                return;
            }
            before = cheapest;
            fine.score(near.stream()
                    .filter(score -> !fine.has(score.candidate()) && score.cost() < cheapest.get(1))
                    .sorted(Comparator.comparingDouble(Score::margin).reversed().thenComparing(Ranking.BY_COST))
                    .limit(SECOND_LOOKS)
                    .map(Score::candidate)
                    .toList());
        }
    }

    private double cheapestWithMargin(double margin) {
        return fine.all().stream()
                .filter(score -> score.margin() >= margin)
                .mapToDouble(Score::cost)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    /** The finalists of the cheapest sizes and of the fastest. */
    private static Stream<List<Candidate>> fields(List<Score> byCost) {
        Collection<List<Score>> groups = Search.byClusterSize(byCost);
        return Stream.concat(
                        groups.stream().limit(FINAL_SIZES),
                        groups.stream()
                                .sorted(Comparator.comparingDouble(
                                        group -> group.get(0).hours()))
                                .limit(FINAL_SIZES))
                .map(Finalists::field);
    }

    /** A size's cheapest few, and its cheapest that met the limits. */
    private static List<Candidate> field(List<Score> byCost) {
        return Stream.concat(
                        byCost.stream().limit(FINALISTS_PER_SIZE),
                        byCost.stream().filter(Score::feasible).limit(2))
                .map(Score::candidate)
                .distinct()
                .toList();
    }
}
