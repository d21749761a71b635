package dev.podplan.scenarios.internal.workload;

import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the keys of a job that say what is trained. */
public final class TrainingReader {
    private TrainingReader() {}

    /**
     * Empty where the job has a problem, which is then reported.
     *
     * @param directory what paths are relative to
     * @param fixedNodes the node counts that the scenario names outright, if any
     */
    public static Optional<Training> read(Section job, Path directory, List<Integer> fixedNodes) {
        List<Training.Measurement> measured = new ArrayList<>();
        for (Section point : job.sections("measured")) {
            Optional<Integer> nodes =
                    point.required("nodes", Quantities.integer(1, 100_000), "Give the node count of the measurement.");
            point.required("step_time", Quantities.uncertain(Quantities.SECONDS), "Give it like 9s..12s.")
                    .ifPresent(step -> nodes.ifPresent(count -> measured.add(new Training.Measurement(count, step))));
        }
        return job.required("steps", Quantities.count(1, 1_000_000_000), "Give the number of steps.")
                .map(steps -> Training.ofMeasured(steps, measured));
    }
}
