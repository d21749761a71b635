package dev.podplan.engine.internal.simulation;

import java.util.Optional;

/**
 * How a cluster behaves, apart from the numbers that are drawn.
 *
 * @param weibullShape of the gaps between failures; 1 is Poisson
 * @param faultTrace recorded failures, replayed in place of drawn ones
 * @param workingHours when a person can resume a job; empty for always
 * @param clusterPerJob whether each job sets up its own nodes and is billed for those alone
 * @param attempts how many tries a job gets before it must be submitted again; 0 for any number
 * @param longestJobSeconds after which a job saves, ends and is submitted again; infinite where there is no such limit
 */
public record FailurePolicy(
        Recovery recovery,
        double weibullShape,
        Optional<FaultTrace> faultTrace,
        Optional<WeeklyHours> workingHours,
        boolean clusterPerJob,
        int attempts,
        double longestJobSeconds,
        Spot spot) {
    public static final FailurePolicy PLAIN = new FailurePolicy(
            Recovery.RESTART, 1, Optional.empty(), Optional.empty(), false, 0, Double.POSITIVE_INFINITY, Spot.NONE);

    /** The same cluster, resuming jobs at any hour. */
    public FailurePolicy unattended() {
        return new FailurePolicy(
                recovery, weibullShape, faultTrace, Optional.empty(), clusterPerJob, attempts, longestJobSeconds, spot);
    }

    /** When faults began, ascending from 0, in a fleet that was watched for {@code lengthSeconds}. */
    public record FaultTrace(double[] seconds, double lengthSeconds, int nodes) {
        /** Per node and second. */
        public double hazard() {
            return seconds.length / lengthSeconds / nodes;
        }
    }

    /**
     * How a job lives on spot nodes.
     *
     * @param handler whether the job has code that saves when the notice of a reclaim comes
     * @param fallbackSeconds after waiting so long for spot nodes, the rest of the run moves to on-demand
     */
    public record Spot(boolean handler, double noticeSeconds, double fallbackSeconds, Optional<SpotTrace> trace) {
        public static final Spot NONE = new Spot(false, 0, Double.POSITIVE_INFINITY, Optional.empty());

        /** Whether a reclaim loses no work, for a job whose save takes this long. */
        public boolean savesAtNotice(double saveSeconds) {
            return handler && saveSeconds <= noticeSeconds;
        }
    }
}
