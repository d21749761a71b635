package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.throughput.Speed;

/** How one job runs. */
public sealed interface JobPlan {
    Job job();

    int nodes();

    record Train(Job.Train job, int nodes, Speed.Runs speed, Saves saves) implements JobPlan {
        public long steps() {
            return job.training().steps();
        }
    }

    record Timed(Job.Timed job, int nodes) implements JobPlan {}
}
