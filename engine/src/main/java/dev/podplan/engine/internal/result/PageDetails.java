package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.units.DataSize;
import java.util.List;
import java.util.Optional;

/**
 * What only the full report shows.
 *
 * @param runnersUp the plans that tell an approver most about the choice, the most telling first
 * @param safer a plan that assures its capacity within the same amount to approve, where the chosen one does not
 * @param risks the largest first
 * @param costs in dollars; empty where all runs are alike, as {@code hours} is
 * @param timeline empty for a programme, whose jobs each have a story of their own
 * @param memory for each job whose peak is known
 */
public record PageDetails(
        List<Alternative> runnersUp,
        Optional<Figures> safer,
        List<Risk> risks,
        Optional<Histogram> costs,
        Optional<Histogram> hours,
        Optional<Timeline> timeline,
        List<PeakMemory> memory) {

    /** The share of runs in each of several equal bins. The outermost two also hold the runs beyond them. */
    public record Histogram(double low, double high, List<Double> shares) {
        public double width() {
            return (high - low) / shares.size();
        }
    }

    /**
     * Two simulated runs, and the nodes that are held meanwhile.
     *
     * @param typical the run nearest the P50 of the finish
     * @param unlucky the run nearest its P90; empty where that is no later
     */
    public record Timeline(Story typical, Optional<Story> unlucky, List<Held> held) {}

    /** The nodes held between two times, in seconds from the start. The last stretch has no end. */
    public record Held(double from, double until, int reserved, int onDemand, int spot) {}

    /** The peak of one job's fullest GPU, what it is made of, and the most that a job can fill. */
    public record PeakMemory(String job, DataSize peak, List<MemoryPart> parts, DataSize usable) {}

    public record MemoryPart(String name, DataSize size) {}
}
