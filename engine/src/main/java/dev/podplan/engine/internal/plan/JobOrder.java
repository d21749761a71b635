package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.packing.Packed;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.simulation.JobQueue;
import java.util.IntSummaryStatistics;
import java.util.List;

/**
 * The order in which the copies of a programme start, and how each runs.
 *
 * @param jobs by place in the queue
 * @param packed what the search expected of this order, on the pool that it was found for
 */
public record JobOrder(JobQueue queue, List<JobPlan> jobs, Packed packed) {
    /** Whether all the copies of a job have one size. */
    public boolean isUniform(Job job) {
        return jobs.stream()
                        .filter(copy -> copy.job().name().equals(job.name()))
                        .map(JobPlan::nodes)
                        .distinct()
                        .count()
                == 1;
    }

    /** How the copies fit on so many of a cluster's working nodes. They keep their sizes, and wait where those are too few. */
    NodeFit fit(int available) {
        IntSummaryStatistics sizes = jobs.stream().mapToInt(JobPlan::nodes).summaryStatistics();
        return new NodeFit(available >= sizes.getMin() ? available : 0, available >= sizes.getMax());
    }
}
