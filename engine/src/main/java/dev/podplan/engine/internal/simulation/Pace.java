package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Uncertain;

/**
 * How a training job steps and saves on some number of nodes.
 *
 * @param replicaNodes the nodes that an elastic job gives up with one data-parallel replica
 */
public record Pace(int nodes, int replicaNodes, Uncertain stepSeconds, Saves saves) {
    public Pace withStepSeconds(Uncertain seconds) {
        return new Pace(nodes, replicaNodes, seconds, saves);
    }

    public Pace withSaves(Saves other) {
        return new Pace(nodes, replicaNodes, stepSeconds, other);
    }
}
