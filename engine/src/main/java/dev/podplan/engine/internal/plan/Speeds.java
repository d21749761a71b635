package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.workload.Training;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** The throughput model's answers, each worked out once. Threads may share it. */
public final class Speeds {
    private record Key(Training training, Instance instance) {}

    private final Map<Key, Map<Integer, Speed>> known = new ConcurrentHashMap<>();

    /** A job's speed, and the nodes that it uses. */
    public record Placed(int nodes, Speed.Runs speed) {}

    /** The job's speed by node count. */
    public IntFunction<Speed> of(Job.Train job, Instance instance) {
        Map<Integer, Speed> byNodes =
                known.computeIfAbsent(new Key(job.training().withSteps(1), instance), key -> new ConcurrentHashMap<>());
        return nodes -> byNodes.computeIfAbsent(nodes, count -> SpeedModel.at(job.training(), instance, count));
    }

    /** The job on its stated nodes, or else on as many of these as it can use. */
    public Optional<Placed> within(Job.Train job, Instance instance, int available) {
        IntFunction<Speed> speeds = of(job, instance);
        for (int nodes = Math.min(available, job.nodes().orElse(available)); nodes >= 1; nodes--) {
            if (speeds.apply(nodes) instanceof Speed.Runs runs) {
                return Optional.of(new Placed(nodes, runs));
            }
        }
        return Optional.empty();
    }
}
