package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.workload.Training;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The throughput model's answers, kept so that they are seldom worked out twice. Threads and requests may share it. */
public final class Speeds {
    /** The most nodes that are tried where a scenario leaves their number open. */
    public static final int OPEN_MOST = 2048;

    /** About 30 MB. The largest search of one job holds a few thousand. */
    private static final int MOST_KEPT = 100_000;

    private record Key(Training training, Instance instance) {}

    private final Map<Key, Map<Integer, Speed>> known = new ConcurrentHashMap<>();

    private final AtomicInteger kept = new AtomicInteger();
    private final int mostKept;

    public Speeds() {
        this(MOST_KEPT);
    }

    Speeds(int mostKept) {
        this.mostKept = mostKept;
    }

    /** A job's speed, and the nodes that it uses. */
    public record Placed(int nodes, Speed.Runs speed) {}

    /** The job's speed by node count. */
    public IntFunction<Speed> of(Job.Train job, Instance instance) {
        // Forgetting everything at once is enough, since what is still wanted comes back at the cost of one request.
        if (kept.get() > mostKept) {
            kept.set(0);
            known.clear();
        }
        Map<Integer, Speed> byNodes =
                known.computeIfAbsent(new Key(job.training().withSteps(1), instance), key -> {
                    kept.incrementAndGet();
                    return new ConcurrentHashMap<>();
                });
        return nodes -> byNodes.computeIfAbsent(nodes, count -> {
            kept.incrementAndGet();
            return SpeedModel.at(job.training(), instance, count);
        });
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

    /** The node counts that the scenario names for a job; or else the fewest that it fits, or the most allowed. */
    public List<Integer> sizesToEstimate(Job.Train job, Site site) {
        Choice<Integer> nodes = site.cluster().nodes();
        if (job.nodes().isPresent()) {
            return List.of(job.nodes().getAsInt());
        }
        if (nodes instanceof Choice.OneOf<Integer> listed) {
            return listed.values();
        }
        List<Integer> measured = job.training().measured().stream()
                .map(Training.Measurement::nodes)
                .filter(count -> nodes.allows(count, Comparator.naturalOrder()))
                .distinct()
                .toList();
        int low = nodes instanceof Choice.Between<Integer> bounds ? bounds.low() : 1;
        int high = nodes instanceof Choice.Between<Integer> bounds ? bounds.high() : OPEN_MOST;
        IntFunction<Speed> speeds = of(job, site.instance());
        return measured.isEmpty()
                ? List.of(IntStream.rangeClosed(low, high)
                        .filter(count -> speeds.apply(count) instanceof Speed.Runs)
                        .findFirst()
                        .orElse(high))
                : measured;
    }
}
