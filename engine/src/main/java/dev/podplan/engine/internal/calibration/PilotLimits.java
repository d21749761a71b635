package dev.podplan.engine.internal.calibration;

import dev.podplan.engine.internal.units.Uncertain;

/**
 * What a pilot leaves open.
 *
 * @param drift of a long run's steady step from the pilot's; it is in the range of a measured step time
 * @param fieldFactor for the time that a long run loses between steps, which a pilot is too short to show
 * @param otherJobs the share of a pilot's surprise that carries over to a job with another model or stack
 */
public record PilotLimits(Drift drift, Uncertain fieldFactor, double otherJobs) {}
