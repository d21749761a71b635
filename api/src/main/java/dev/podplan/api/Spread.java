package dev.podplan.api;

import dev.podplan.engine.internal.result.Distribution;

/**
 * One figure over all simulated runs.
 *
 * @param stdError of the mean: the simulation's noise, which more runs reduce
 * @param p90 nine runs in ten come to this or less
 */
public record Spread(double mean, double stdError, double p10, double p50, double p90) {
    static Spread of(Distribution<?> runs) {
        return new Spread(runs.mean(), runs.stdError(), runs.p10(), runs.p50(), runs.p90());
    }
}
