package dev.podplan.engine.internal.calibration;

/**
 * The job attempts in an accounting listing.
 *
 * @param exposure of the attempts whose time and node count are known
 */
public record History(
        long attempts, long nodeFailures, long requeued, long failed, double elapsedSeconds, Exposure exposure) {}
