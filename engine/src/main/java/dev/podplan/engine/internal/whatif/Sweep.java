package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.evidence.InfeasibleException;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Question;
import dev.podplan.engine.internal.plan.Reason;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Descriptions;
import dev.podplan.engine.internal.search.Planner;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One scenario at every combination of the values of one or two keys.
 *
 * @param planned whether each point was planned anew, rather than simulated as it is
 * @param points with the last key varying fastest
 */
public record Sweep(String name, boolean planned, long seed, int runs, List<Variation> variations, List<Point> points) {
    public static final int MOST_POINTS = 10_000;

    /**
     * A key and its values, as a scenario would write them.
     *
     * @param amounts the values as numbers of the unit; empty where they are not all numbers
     */
    public record Variation(String key, List<String> values, List<Double> amounts, String unit) {}

    public enum Status {
        OK,
        MISSES_LIMITS,
        INFEASIBLE
    }

    /**
     * One combination.
     *
     * @param place for each key, the index of its value
     * @param reason why it cannot run or which limits it misses; none if it is fine
     */
    public record Point(List<Integer> place, Optional<Figures> figures, Reason reason, List<Warning> warnings) {
        public static Point of(List<Integer> place, Scenario scenario, Question question, Planner planner) {
            try {
                Evaluation best = planner.best(scenario, question);
                return new Point(
                        place,
                        Optional.of(Figures.of(scenario, best)),
                        Descriptions.missed(scenario, best),
                        planner.warnings(scenario, best));
            } catch (InfeasibleException e) {
                return infeasible(place, String.valueOf(e.getMessage()));
            }
        }

        public static Point infeasible(List<Integer> place, String reason) {
            return new Point(place, Optional.empty(), new Reason("cannot run", reason), List.of());
        }

        public Status status() {
            return figures.map(known -> known.meetsLimits() ? Status.OK : Status.MISSES_LIMITS)
                    .orElse(Status.INFEASIBLE);
        }
    }

    /** Every combination of indexes, the last key varying fastest. */
    public static List<List<Integer>> places(List<Variation> variations) {
        List<List<Integer>> places = List.of(List.of());
        for (Variation variation : variations) {
            places = places.stream()
                    .flatMap(place -> IntStream.range(0, variation.values().size())
                            .mapToObj(index -> Stream.concat(place.stream(), Stream.of(index))
                                    .toList()))
                    .toList();
        }
        return places;
    }

    public List<String> values(Point point) {
        return IntStream.range(0, variations.size())
                .mapToObj(key -> variations.get(key).values().get(point.place().get(key)))
                .toList();
    }

    /** The cheapest point that meets the limits. */
    public Optional<Point> cheapest() {
        return points.stream()
                .filter(point -> point.status() == Status.OK)
                .min(Comparator.comparingDouble(
                        point -> point.figures().orElseThrow().costUsd().mean()));
    }
}
