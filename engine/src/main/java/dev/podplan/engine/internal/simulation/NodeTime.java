package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.Usage;

/** The node-seconds of the run being played, by how they are paid for. */
final class NodeTime {
    private final double lastCutoff;

    private double onDemand;
    private double overrun;
    private boolean askedForOnDemand;
    private double spot;
    private double held;
    private double reservedSecondsUsed;

    NodeTime(double lastCutoff) {
        this.lastCutoff = lastCutoff;
    }

    void begin() {
        overrun = 0;
        askedForOnDemand = false;
        onDemand = 0;
        spot = 0;
        held = 0;
        reservedSecondsUsed = 0;
    }

    /** This many of a window's nodes ran a job. Reserved nodes are used before on-demand ones. */
    void use(Window window, int nodes, double seconds) {
        idle(window, nodes, seconds);
        reservedSecondsUsed += window.reserved() > 0 ? seconds : 0;
    }

    /** They were held, and paid for, without a job. */
    void idle(Window window, int nodes, double seconds) {
        held += nodes * seconds;
        if (window.spot() > 0) {
            spot += nodes * seconds;
        } else {
            onDemand += Math.max(0, nodes - window.reserved()) * seconds;
            askedForOnDemand |= nodes > window.reserved() && seconds > 0 && window.entry() != Window.Entry.RUNNING;
            overrun += window.opens() >= lastCutoff ? nodes * seconds : 0;
        }
    }

    double reservedSecondsUsed() {
        return reservedSecondsUsed;
    }

    /** Whether the run took on-demand nodes that it did not already hold when it began. */
    boolean askedForOnDemand() {
        return askedForOnDemand;
    }

    boolean reservedAlone() {
        return onDemand == 0 && spot == 0;
    }

    /** The part of the on-demand node-seconds that came after the last reservation. */
    double overrunNodeSeconds() {
        return overrun;
    }

    Usage usage(double clusterSeconds) {
        return new Usage(onDemand, spot, held, clusterSeconds);
    }
}
