package dev.podplan.engine.internal.market;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps the arrangements that are worth simulating. Arithmetic cannot pick the winner, so it keeps the cheapest few at each
 * grade, the cheapest for each number of pieces and each length of run, which may win within the tolerance, and the
 * best of each size, which are shown beside the winner.
 */
final class Shortlist {
    private static final int KEPT_AT_EACH_GRADE = 6;
    private static final int KEPT_OF_ONE_SET = 2;

    /** Runs whose lengths are closer than this ratio are told apart by cost alone. */
    private static final double TIME_STEP = 1.05;

    /** How far a mean cost by arithmetic may be off against another. */
    private static final double COST_ERROR = 0.003;

    private static final Comparator<RoughScore> BY_COST =
            Comparator.comparingDouble(RoughScore::cost).thenComparingDouble(RoughScore::seconds);
    private static final Comparator<RoughScore> CHEAPEST_THAT_MEETS = Comparator.comparing(
                    (RoughScore score) -> score.meets() < Quantiles.LIKELY)
            .thenComparing(BY_COST);
    static final Comparator<RoughScore> CLOSEST =
            Comparator.comparingDouble(RoughScore::shortfall).thenComparing(BY_COST);

    /** Arrangements compete with those of the same category. */
    private sealed interface Category {}

    private record Cheapest(Aim aim, int grade) implements Category {}

    private record OfPieces(Aim aim, int grade, int pieces) implements Category {}

    private record OfLength(Aim aim, int step) implements Category {}

    private record OfSize(int nodes, boolean buys, int assured) implements Category {}

    private record CheapestOfSize(int nodes) implements Category {}

    private record Closest() implements Category {}

    private final double tolerance;
    private final double budget;
    private final Map<Category, List<RoughScore>> kept = new LinkedHashMap<>();

    /** By aim: the cheapest that is safe to meet the limits, and the cheapest that is safe to be on time. */
    private final double[] cheapestSafe = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};

    private final double[] cheapestOnTime = cheapestSafe.clone();

    Shortlist(double budget, double tolerance) {
        this.tolerance = tolerance;
        this.budget = budget;
    }

    /** Nothing that costs more can win. Where nothing is within the budget yet, the closest plan is still looked for. */
    double limit(Aim aim) {
        return Math.min(cheapestSafe[aim.ordinal()] * (1 + tolerance), Math.max(budget, cheapestOnTime[aim.ordinal()]))
                * (1 + COST_ERROR);
    }

    void offer(RoughScore score) {
        Arrangement arrangement = score.arrangement();
        for (Aim aim : Aim.values()) {
            int grade = score.grade(aim);
            if (grade >= Quantiles.SAFE) {
                cheapestSafe[aim.ordinal()] = Math.min(cheapestSafe[aim.ordinal()], score.cost());
            }
            if (score.gradeOnTime(aim) >= Quantiles.SAFE) {
                cheapestOnTime[aim.ordinal()] = Math.min(cheapestOnTime[aim.ordinal()], score.cost());
            }
            if (grade >= Quantiles.LIKELY) {
                keep(new OfLength(aim, (int) (Math.log(score.seconds()) / Math.log(TIME_STEP))), score, BY_COST, 1);
            }
            for (int passed = Quantiles.DOUBTFUL;
                    passed <= Math.min(grade, Quantiles.SAFE) && score.cost() <= limit(aim);
                    passed++) {
                keep(new Cheapest(aim, passed), score, BY_COST, KEPT_AT_EACH_GRADE);
                keep(new OfPieces(aim, passed, arrangement.pieces()), score, BY_COST, 1);
            }
        }
        int assured = Math.min(score.holds(), score.unaided());
        int nodes = arrangement.cluster().config().nodes();
        boolean buys = arrangement.set().usd() > 0;
        for (int grade : new int[] {0, Quantiles.LIKELY, Quantiles.SAFE, Quantiles.SURE}) {
            if (grade == 0 ? assured < Quantiles.LIKELY : assured >= grade) {
                keep(new OfSize(nodes, buys, grade), score, CHEAPEST_THAT_MEETS, 1);
            }
        }
        keep(new CheapestOfSize(nodes), score, BY_COST, 1);
        keep(new Closest(), score, CLOSEST, KEPT_OF_ONE_SET);
    }

    /** Those that may still win for an aim, cheapest first. */
    List<RoughScore> contenders(Aim aim) {
        return all().stream()
                .filter(score -> score.grade(aim) >= Quantiles.DOUBTFUL && score.cost() <= limit(aim))
                .toList();
    }

    /** Cheapest first. Those that were kept as contenders and have since been beaten are left out. */
    List<RoughScore> all() {
        return kept.entrySet().stream()
                .flatMap(entry -> entry.getValue().stream().filter(score -> score.cost() <= limit(entry.getKey())))
                .distinct()
                .sorted(BY_COST)
                .toList();
    }

    private double limit(Category category) {
        return category instanceof Cheapest cheapest
                ? limit(cheapest.aim())
                : category instanceof OfPieces few ? limit(few.aim()) : Double.POSITIVE_INFINITY;
    }

    private void keep(Category category, RoughScore score, Comparator<RoughScore> order, int most) {
        List<RoughScore> best = kept.computeIfAbsent(category, key -> new ArrayList<>());
        if (best.size() == most && order.compare(score, best.get(most - 1)) >= 0) {
            return;
        }
        List<RoughScore> ofItsSet = best.stream()
                .filter(other -> other.arrangement()
                        .set()
                        .pieces()
                        .equals(score.arrangement().set().pieces()))
                .toList();
        if (ofItsSet.stream().anyMatch(other -> order.compare(score, other) == 0)) {
            return;
        }
        best.add(score);
        best.sort(order);
        if (ofItsSet.size() == KEPT_OF_ONE_SET) {
            best.remove(Collections.max(List.of(score, ofItsSet.get(KEPT_OF_ONE_SET - 1)), order));
        } else if (best.size() > most) {
            best.remove(most);
        }
    }
}
