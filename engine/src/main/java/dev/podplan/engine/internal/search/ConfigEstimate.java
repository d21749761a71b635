package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.simulation.ClosedForm;
import dev.podplan.engine.internal.units.Uncertain;

/** A configuration with what the closed form expects of it. They are made once each, and compared by identity. */
final class ConfigEstimate {
    private final RunConfig config;
    private final boolean spot;
    private final double seconds;
    private final double interruptions;

    ConfigEstimate(RunConfig config, boolean spot, double seconds, double interruptions) {
        this.config = config;
        this.spot = spot;
        this.seconds = seconds;
        this.interruptions = interruptions;
    }

    RunConfig config() {
        return config;
    }

    /** Whether its saves are timed for spot nodes. */
    boolean spot() {
        return spot;
    }

    /** The mean time for which it holds nodes. */
    double seconds() {
        return seconds;
    }

    double interruptions() {
        return interruptions;
    }

    /** The time for which it holds nodes when its step times and stated durations are at this normal score. */
    double secondsAt(double z) {
        double mean = 0;
        double scored = 0;
        for (JobPlan job : config.jobs()) {
            Uncertain length = job instanceof JobPlan.Train train
                    ? train.job().inTheField(train.speed().stepSeconds()).times((double) train.steps())
                    : ((JobPlan.Timed) job).job().seconds();
            mean += ClosedForm.mean(length);
            scored += length.at(z);
        }
        return mean == 0 ? seconds : seconds * scored / mean;
    }
}
