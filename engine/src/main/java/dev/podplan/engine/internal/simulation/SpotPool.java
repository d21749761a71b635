package dev.podplan.engine.internal.simulation;

import java.util.Optional;

/** Spot capacity as one process for the whole pool: spells in which all the nodes are held, and waits between. */
final class SpotPool {
    private final Drawn drawn;
    private final Luck luck;
    /** The recorded spells, or none where they are drawn. */
    private final double[] edges;

    private final double lengthSeconds;
    private double offset;
    private int edge;
    private double opens;
    private double closes;

    SpotPool(RunModel model, Drawn drawn, Draws draws) {
        Optional<SpotTrace> trace = model.policy().spot().trace();
        this.drawn = drawn;
        this.luck = Luck.ofSpotPool(draws);
        this.edges = trace.map(
                        recorded -> recorded.spells(model.timeline().get(0).spot()))
                .orElse(new double[0]);
        this.lengthSeconds = trace.map(SpotTrace::lengthSeconds).orElse(0.0);
    }

    /** Each run enters a trace at a moment of its own, and goes round it as often as it needs. */
    void begin(int run) {
        luck.begin(run, 0);
        edge = 0;
        offset = edges.length == 0 ? 0 : -luck.stream().nextDouble() * lengthSeconds;
    }

    /** Moves to the next spell. */
    void advance(double now) {
        if (edges.length == 0) {
            opens = now + luck.exponential() * drawn.get(Assumption.SPOT_WAIT);
            closes = opens + luck.exponential() * drawn.get(Assumption.SPOT_LIFE);
            return;
        }
        if (edges.length == 2 && edges[1] - edges[0] == lengthSeconds) {
            opens = now;
            closes = Double.POSITIVE_INFINITY;
            return;
        }
        do {
            opens = Math.max(now, offset + edges[edge]);
            closes = endOfSpell();
            // A spell that lasts to the end of the trace goes on into one at its beginning.
            if (edge == 0 && edges[0] == 0 && edges[edges.length - 1] == lengthSeconds) {
                closes = endOfSpell();
            }
        } while (closes <= now);
    }

    double opens() {
        return opens;
    }

    double closes() {
        return closes;
    }

    private double endOfSpell() {
        double end = offset + edges[edge + 1];
        edge = (edge + 2) % edges.length;
        offset += edge == 0 ? lengthSeconds : 0;
        return end;
    }
}
