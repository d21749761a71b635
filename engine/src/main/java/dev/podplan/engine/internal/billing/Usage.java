package dev.podplan.engine.internal.billing;

/**
 * What one run consumed.
 *
 * @param heldNodeSeconds of all nodes, however they are paid for
 * @param clusterSeconds from the first setup until the cluster is deleted, gaps included
 */
public record Usage(
        double onDemandNodeSeconds, double spotNodeSeconds, double heldNodeSeconds, double clusterSeconds) {}
