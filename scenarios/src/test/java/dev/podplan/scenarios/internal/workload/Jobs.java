package dev.podplan.scenarios.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.throughput.Estimate;
import dev.podplan.engine.internal.throughput.Prediction;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Jobs written as the inside of a YAML flow mapping. */
final class Jobs {
    static final Instance P5 = Instances.byName().parse("ml.p5.48xlarge");

    private Jobs() {}

    static Section section(String keys) {
        return Section.root(Documents.yaml("{" + keys + "}", "job.yaml"), new Problems());
    }

    static Training read(Section job, Path directory, Integer... fixedNodes) {
        Optional<Training> training = TrainingReader.read(job, ScenarioFiles.in(directory), List.of(fixedNodes));
        job.rejectUnknownKeys();
        job.problems().throwIfAny();
        return training.orElseThrow();
    }

    static Training read(String keys, Integer... fixedNodes) {
        return read(section(keys), Path.of(""), fixedNodes);
    }

    static Workload workload(String keys, Integer... fixedNodes) {
        return read(keys, fixedNodes).recipe().orElseThrow().workload();
    }

    static Speed.Runs runs(String keys, int nodes) {
        Speed speed = SpeedModel.at(read(keys), P5, nodes);
        assertThat(speed).isInstanceOf(Speed.Runs.class);
        return (Speed.Runs) speed;
    }

    static Estimate estimate(String keys, int nodes) {
        return SpeedModel.estimate(read(keys), P5, nodes, 0);
    }

    static Prediction predict(String keys, int nodes) {
        return estimate(keys, nodes).prediction().orElseThrow();
    }
}
