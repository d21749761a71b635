package dev.podplan.engine.internal.simulation;

import java.util.Optional;

/**
 * A stretch of the capacity timeline in which the same nodes are held, paid for in the same way. Times are seconds from
 * the start; the last window never closes.
 *
 * @param closes the cut-off, by which the job must have saved
 * @param pace which of each stage's paces applies
 * @param working the most nodes that a job uses here. A job that needs more waits for a later window
 * @param meanwhile the reserved nodes alone, where a job can work on them while the on-demand ones are awaited
 */
public record Window(
        double opens,
        double closes,
        Entry entry,
        int reserved,
        int onDemand,
        int spot,
        int pace,
        int working,
        Optional<Window> meanwhile) {
    /** What it takes to begin work in a window. */
    public enum Entry {
        /** New nodes: any wait for capacity, then setup. */
        SETUP,
        /** The same cluster at another size. */
        RESIZE,
        /** Nothing: the job is already running. */
        RUNNING
    }

    public Window closingAt(double later) {
        return new Window(
                opens,
                later,
                entry,
                reserved,
                onDemand,
                spot,
                pace,
                working,
                meanwhile.map(alone -> alone.closingAt(later)));
    }

    public Window entered(Entry other) {
        return new Window(opens, closes, other, reserved, onDemand, spot, pace, working, meanwhile);
    }

    public Window withMeanwhile(Optional<Window> other) {
        return new Window(opens, closes, entry, reserved, onDemand, spot, pace, working, other);
    }

    public int nodes() {
        return reserved + onDemand + spot;
    }
}
