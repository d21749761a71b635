package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.units.Money;

/**
 * How far a run under way has come. Jobs that are already done are no longer among the scenario's jobs.
 *
 * @param stepsDone of the first job that is left
 * @param running whether the cluster is up and training, so that it needs no setup
 */
public record Progress(long stepsDone, Money spent, boolean running) {}
