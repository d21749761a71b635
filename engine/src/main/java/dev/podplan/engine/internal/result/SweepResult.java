package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.podplan.engine.internal.evidence.Warning;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * One scenario at every combination of the values of one or two keys.
 *
 * @param mode whether each point was planned anew, or simulated as it is
 * @param cheapest the values of the cheapest point that meets the limits
 */
public record SweepResult(
        String name,
        Mode mode,
        long seed,
        int runs,
        List<SweptKey> keys,
        Optional<Map<String, String>> cheapest,
        List<Point> points,
        List<Warning> warnings) {

    public enum Mode {
        SIMULATE,
        PLAN
    }

    public enum Status {
        OK,
        MISSES_LIMITS,
        INFEASIBLE
    }

    /**
     * A key that is varied.
     *
     * @param values as a scenario would write them
     * @param amounts the values as numbers of the unit; empty where they are not all numbers
     */
    public record SweptKey(@JsonValue String key, List<String> values, List<Double> amounts, String unit) {}

    /**
     * One combination. It has figures unless it is infeasible.
     *
     * @param values of each key
     * @param reason why it cannot run or which limits it misses; empty if it is fine
     * @param place for each key, the index of its value
     */
    public record Point(
            Map<String, String> values,
            Status status,
            Reasons reason,
            @JsonUnwrapped Optional<Figures> figures,
            @JsonIgnore Optional<Terms> terms,
            @JsonIgnore List<Integer> place) {

        /** {@code cluster.nodes=8, failures.rate=2}. */
        public String assignments() {
            return values.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + entry.getValue())
                    .collect(Collectors.joining(", "));
        }
    }

    public Optional<Point> cheapestPoint() {
        return cheapest.flatMap(values ->
                points.stream().filter(point -> point.values().equals(values)).findFirst());
    }

    public SweepResult withPoints(List<Point> reordered) {
        return new SweepResult(name, mode, seed, runs, keys, cheapest, reordered, warnings);
    }
}
