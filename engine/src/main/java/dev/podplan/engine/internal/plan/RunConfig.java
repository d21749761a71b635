package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.storage.Interval;
import java.util.List;
import java.util.Optional;

/**
 * How the jobs run, apart from how the nodes are paid for.
 *
 * @param nodes the working nodes; spares come on top
 */
public record RunConfig(Site site, int nodes, int spares, Optional<FileSystem> storage, List<JobPlan> jobs) {
    public int heldNodes() {
        return nodes + spares;
    }

    public List<JobPlan.Train> trainingJobs() {
        return jobs.stream()
                .filter(JobPlan.Train.class::isInstance)
                .map(JobPlan.Train.class::cast)
                .toList();
    }

    public Assumptions assumptions() {
        return site.reliability().assumptions(nodes);
    }

    /** The site with every decision of this configuration fixed, and only the purchase left as it was. */
    public Site pinned() {
        List<Job> fixed = jobs.stream()
                .map(job -> job instanceof JobPlan.Train train
                        ? train.job()
                                .withCheckpointing(train.job()
                                        .checkpointing()
                                        .with(
                                                Choice.of(new Interval.Steps(
                                                        train.saves().every())),
                                                List.of(train.saves().mode())))
                        : job.job())
                .toList();
        return site.with(
                fixed,
                site.cluster().withNodes(Choice.of(nodes), Choice.of(spares)),
                storage.map(
                        system -> system.storage().withSize(Choice.of(system.tier()), Choice.of(system.capacityGib()))),
                site.purchaseOptions());
    }
}
