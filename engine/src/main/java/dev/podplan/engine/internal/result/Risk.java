package dev.podplan.engine.internal.result;

/**
 * Something that could make a plan dearer or later, for someone who is no engineer.
 *
 * @param subject the job or the price that it is about; empty for the other kinds
 * @param size as its kind says
 * @param oneInTen whether it is this bad or worse in one run of ten. Otherwise it is a what-if, or has a chance of its own
 * @param costUsd what it would add to the bill, never below zero
 * @param hours what it would add to the finish, never below zero
 */
public record Risk(Kind kind, String subject, double size, boolean oneInTen, double costUsd, double hours) {

    /** What goes wrong. */
    public enum Kind {
        /** Training takes longer, by the share that is its size. */
        SLOWER,
        /** The work outlasts the reservation, with the chance that is its size. */
        OVERRUN,
        /** A job is trained again from its first step, with the chance that is its size. */
        START_OVER,
        /** A dollar costs as much of the payer's currency as its size. */
        EXCHANGE_RATE,
        /** A price is higher, by the share that is its size. */
        PRICE,
        /** Machines fail more often, or take longer to recover. */
        FAILURES,
        /** Nodes take longer to get or to set up, or are taken back more often. */
        WAIT,
        /** A job that does not train takes longer. */
        LONGER_JOB
    }
}
