package dev.podplan.engine.internal.result;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Cases side by side, each after the first set against the first.
 *
 * @param cheapest the name of the cheapest case that meets its limits
 * @param differences one for each case after the first
 */
public record ComparisonResult(
        List<Compared> cases,
        Optional<String> cheapest,
        List<ChangedKey> changes,
        List<Gap> differences,
        List<Warning> warnings) {

    /** Where a case's figures come from. */
    public enum Source {
        SIMULATED,
        PLANNED,
        SAVED
    }

    /**
     * One case.
     *
     * @param reproduced of a saved result, whether a replay gives its figures: exactly, or within sampling error if an
     *     earlier release wrote it
     * @param exact whether today's model gives exactly these figures
     */
    public record Compared(
            String name,
            Source source,
            Optional<Boolean> reproduced,
            long seed,
            int runs,
            @JsonUnwrapped Figures figures,
            @JsonIgnore Terms terms,
            @JsonIgnore boolean exact) {}

    /**
     * A key that is not the same in all cases.
     *
     * @param values one for each case; empty where it has none
     * @param chosen whether only the search's choices differ, and not what was given to it
     */
    public record ChangedKey(String key, List<String> values, boolean chosen) {}

    /**
     * A case minus the first.
     *
     * @param paired whether both ran on the same draws; if not, the intervals are wider and the lines have none
     * @param finishHours how much later it ends by the calendar, which counts a later start too
     */
    public record Gap(String from, String to, boolean paired, BillDelta costUsd, Delta hours, Delta finishHours) {}

    /**
     * The difference in the bill.
     *
     * @param lines those that either case has
     */
    public record BillDelta(@JsonUnwrapped Delta total, Map<CostLine, Delta> lines) {}

    /**
     * A difference of two means.
     *
     * @param stdError null where it is not known, and then so are the rest
     * @param real whether the 95% interval leaves out zero
     */
    public record Delta(
            double mean,
            Optional<Double> stdError,
            @JsonProperty("low_95") Optional<Double> low95,
            @JsonProperty("high_95") Optional<Double> high95,
            Optional<Boolean> real) {

        /** Half the width of the 95% interval. */
        public Optional<Double> margin() {
            return high95.map(high -> high - mean);
        }
    }

    public Compared first() {
        return cases.get(0);
    }

    /** Cases have different names. */
    public Compared named(String name) {
        return cases.stream().filter(one -> one.name().equals(name)).findFirst().orElseThrow();
    }
}
