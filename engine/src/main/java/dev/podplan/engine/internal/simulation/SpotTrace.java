package dev.podplan.engine.internal.simulation;

import java.util.stream.DoubleStream;

/** Recorded spot capacity: from {@code seconds[i]} on, {@code nodes[i]} were to be had. */
public record SpotTrace(double[] seconds, int[] nodes, double lengthSeconds) {
    /** The start and the end of each spell in which this many nodes were to be had, alternating. */
    public double[] spells(int needed) {
        DoubleStream.Builder edges = DoubleStream.builder();
        boolean held = false;
        for (int i = 0; i < seconds.length && seconds[i] < lengthSeconds; i++) {
            if (held != (nodes[i] >= needed)) {
                edges.add(seconds[i]);
                held = !held;
            }
        }
        return (held ? edges.add(lengthSeconds) : edges).build().toArray();
    }

    /** The mean length of a spell, or 0 where there is none. */
    public double meanLife(int needed) {
        double[] edges = spells(needed);
        double held = 0;
        for (int i = 0; i < edges.length; i += 2) {
            held += edges[i + 1] - edges[i];
        }
        return edges.length == 0 ? 0 : 2 * held / edges.length;
    }
}
