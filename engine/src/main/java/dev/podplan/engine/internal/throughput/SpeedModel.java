package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.workload.Training;
import java.util.List;
import java.util.Optional;

/** The step time of a job. */
public final class SpeedModel {
    private SpeedModel() {}

    public static Speed at(Training training, Instance instance, int nodes) {
        for (Training.Measurement point : training.measured()) {
            if (point.nodes() == nodes) {
                return new Speed.Runs(
                        point.stepSeconds(),
                        Origin.MEASURED,
                        "measured",
                        Optional.empty(),
                        Optional.empty(),
                        List.of());
            }
        }
        return new Speed.Excluded("no step time is measured on " + nodes + " " + instance.name() + " nodes");
    }
}
