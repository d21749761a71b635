package dev.podplan.api;

/**
 * One figure over all simulated runs.
 *
 * @param stdError of the mean: the simulation's noise, which more runs reduce
 * @param p90 nine runs in ten come to this or less
 */
public record Spread(double mean, double stdError, double p10, double p50, double p90) {}
