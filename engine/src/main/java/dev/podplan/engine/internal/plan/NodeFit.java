package dev.podplan.engine.internal.plan;

/**
 * How a plan's jobs fit on some number of nodes.
 *
 * @param working the most of them that any job uses; 0 where no job can run
 * @param everyJob whether no job has to wait for more
 */
public record NodeFit(int working, boolean everyJob) {}
