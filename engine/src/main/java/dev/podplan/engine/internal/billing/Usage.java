package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.units.Seconds;

/**
 * What one run consumed.
 *
 * @param heldNodeSeconds of all nodes, however they are paid for
 * @param clusterSeconds from the first setup until the cluster is deleted, gaps included
 */
public record Usage(double onDemandNodeSeconds, double spotNodeSeconds, double heldNodeSeconds, double clusterSeconds) {

    /** What a line's hourly rate is multiplied by. */
    public double hours(CostLine line) {
        return switch (line) {
                    case ON_DEMAND -> onDemandNodeSeconds;
                    case SPOT -> spotNodeSeconds;
                    case EBS -> heldNodeSeconds;
                    default -> clusterSeconds;
                }
                / Seconds.HOUR;
    }
}
