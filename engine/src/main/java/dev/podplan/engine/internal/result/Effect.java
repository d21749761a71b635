package dev.podplan.engine.internal.result;

/**
 * What a change does to a plan that is otherwise held fixed, purchase included.
 *
 * @param costUsd the change in the mean cost
 * @param hours the change in the mean hours
 * @param onTime the share of runs that then meet the deadline
 */
public record Effect(double costUsd, double hours, double onTime) {

    /** What this change does over and above another. */
    public Effect beyond(Effect other) {
        return new Effect(costUsd - other.costUsd, hours - other.hours, onTime);
    }
}
