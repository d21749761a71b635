package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Speeds;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.ClosedForm;
import java.util.List;

/** A site at one cluster size, with each job at its best speed there. They are made once each, and compared by identity. */
final class ClusterSize {

    private final Site site;
    private final Site fitted;
    private final int nodes;
    private final List<Speeds.Placed> placed;

    ClusterSize(Site site, Site fitted, int nodes, List<Speeds.Placed> placed) {

        this.site = site;
        this.fitted = fitted;
        this.nodes = nodes;
        this.placed = placed;
    }

    /** The scenario's own site. Its jobs may have another batch, and so other steps, than they have at this size. */
    Site site() {
        return site;
    }

    /** The site with each job at the batch and the steps that it has at this size. */
    Site fitted() {
        return fitted;
    }

    int nodes() {
        return nodes;
    }

    /** For each training job, in order. */
    List<Speeds.Placed> placed() {
        return placed;
    }

    /** The mean time that the steps alone take, which no plan of this size can beat. */
    double leastSeconds(long stepsDone) {
        double seconds = 0;
        List<Job.Train> jobs = fitted.trainingJobs();
        for (int i = 0; i < jobs.size(); i++) {
            seconds += (double) (jobs.get(i).training().steps() - (i == 0 ? stepsDone : 0))
                    * ClosedForm.mean(
                            jobs.get(i).inTheField(placed.get(i).speed().stepSeconds()));
        }
        return seconds;
    }
}
