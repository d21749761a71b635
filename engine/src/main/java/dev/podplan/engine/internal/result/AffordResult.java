package dev.podplan.engine.internal.result;

import java.util.Optional;

/**
 * The answer of {@code afford}.
 *
 * @param plan for that much training; where nothing fits, for the shortest run
 */
public record AffordResult(String job, Amount affordable, PlanResult plan) {

    /**
     * The most training that meets the limits.
     *
     * @param steps 0 where nothing does
     * @param tokens null where the tokens of a step are not known
     */
    public record Amount(long steps, Optional<Double> tokens) {}

    public boolean fits() {
        return affordable.steps() > 0;
    }
}
