package dev.podplan.engine.internal.simulation;

/**
 * A stretch of the capacity timeline in which the same nodes are held, paid for in the same way. Times are seconds from
 * the start; the last window never closes.
 *
 * @param closes the cut-off, by which the job must have saved
 * @param pace which of each stage's paces applies
 */
public record Window(double opens, double closes, Entry entry, int reserved, int onDemand, int spot, int pace) {
    /** What it takes to begin work in a window. */
    public enum Entry {
        /** New nodes: any wait for capacity, then setup. */
        SETUP,
        /** The same cluster at another size. */
        RESIZE,
        /** Nothing: the job is already running. */
        RUNNING
    }

    public int nodes() {
        return reserved + onDemand + spot;
    }
}
