package dev.podplan.engine.internal.analysis;

/**
 * What a change does to a plan that is otherwise held fixed, purchase included.
 *
 * @param costUsd the change in the mean cost, as {@code hours} is in the mean hours
 * @param onTime the share of runs that then meet the deadline
 * @param stopped the share of runs that are then given up
 */
public record Effect(double costUsd, double hours, double onTime, double stopped) {}
