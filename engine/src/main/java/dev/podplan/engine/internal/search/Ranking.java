package dev.podplan.engine.internal.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Picks the best of scored plans. */
final class Ranking {
    /** A dearer plan wins within the tolerance only if it takes at most this share of the cheapest plan's time. */
    static final double SOONER = 0.9;
    /** Times or shortfalls this close count as equal, so that cost decides and not noise. */
    private static final double TIE = 0.01;

    static final Comparator<Score> BY_COST =
            Comparator.comparingDouble(Score::cost).thenComparingDouble(Score::hours);

    /** Plans that meet the limits by cost, then the others by how near they come. */
    static final Comparator<Score> CHEAPEST_FEASIBLE = Comparator.comparing((Score score) -> !score.feasible())
            .thenComparingInt(Score::ruledOut)
            .thenComparingDouble(Score::shortfall)
            .thenComparing(BY_COST);

    private Ranking() {}

    /**
     * Of the plans that meet the limits and cost at most the tolerance more than the cheapest, those with the fewest pieces
     * are left. The cheapest of them wins, unless another ends a tenth sooner: then the fastest such. Where none meets the limits, the closest wins.
     */
    static Score best(List<Score> scores, double tolerance) {
        Score first = Collections.min(scores, CHEAPEST_FEASIBLE);
        if (!first.feasible()) {
            return Collections.min(
                    scores.stream()
                            .filter(score -> score.ruledOut() == first.ruledOut()
                                    && score.shortfall() <= first.shortfall() + TIE)
                            .toList(),
                    BY_COST);
        }
        List<Score> near = scores.stream()
                .filter(score -> score.feasible() && score.cost() <= first.cost() * (1 + tolerance))
                .toList();
        Score plainest =
                Collections.min(near, Comparator.comparingInt(Score::pieces).thenComparing(BY_COST));
        List<Score> sooner = near.stream()
                .filter(score -> score.pieces() == plainest.pieces() && score.hours() <= SOONER * plainest.hours())
                .toList();
        double fastest = sooner.stream().mapToDouble(Score::hours).min().orElse(0);
        return sooner.stream()
                .filter(score -> score.hours() <= fastest * (1 + TIE))
                .min(BY_COST)
                .orElse(plainest);
    }

    /** Cheapest first, each plan taking at most {@code step} of the time of the one before. */
    static <T> List<T> frontier(List<T> plans, ToDoubleFunction<T> cost, ToDoubleFunction<T> hours, double step) {
        List<T> frontier = new ArrayList<>();
        for (T plan : plans.stream()
                .sorted(Comparator.comparingDouble(cost).thenComparingDouble(hours))
                .toList()) {
            if (frontier.isEmpty()
                    || hours.applyAsDouble(plan) < step * hours.applyAsDouble(frontier.get(frontier.size() - 1))) {
                frontier.add(plan);
            }
        }
        return frontier;
    }
}
