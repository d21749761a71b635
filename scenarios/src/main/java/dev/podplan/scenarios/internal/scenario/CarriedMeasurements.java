package dev.podplan.scenarios.internal.scenario;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Writes into each measured point what it was measured on, where the job or the instance type has changed since. The
 * throughput model then scales the point, which would otherwise pass for a measurement of the new job.
 */
final class CarriedMeasurements {
    private final Rebinding site;
    private final ScenarioFiles files;

    private CarriedMeasurements(Rebinding site, ScenarioFiles files) {
        this.site = site;
        this.files = files;
    }

    static void mark(Rebinding site, ScenarioSource source) {
        CarriedMeasurements carried = new CarriedMeasurements(site, source.files());
        for (String name : source.jobNames()) {
            String job = "jobs." + name;
            Pattern point = Pattern.compile(Pattern.quote(job) + "\\.measured(\\.\\d+)?\\.step_time");
            site.now().under(job + ".measured").keySet().stream()
                    .filter(point.asMatchPredicate())
                    .toList()
                    .forEach(stepTime -> carried.mark(job, stepTime));
        }
    }

    private void mark(String job, String stepTime) {
        String point = stepTime.substring(0, stepTime.lastIndexOf('.'));
        Revision written = site.history().writtenIn(stepTime);
        Location place =
                Objects.requireNonNull(site.now().values().get(stepTime)).location();
        if (!site.now().has(point + ".instance")) {
            markInstance(point, written, place);
        }
        if (Subject.TRAINING.holds(written, site.now()) && Subject.NODES.holds(written, site.now())) {
            return;
        }
        Node where = where(point, place);
        Map<String, Node> was = JobSubject.workload(job, where, written, files);
        Map<String, Node> is = JobSubject.workload(job, where, site.now(), files);
        was.forEach((key, value) -> {
            if (!site.now().has(point + "." + key)
                    && is.containsKey(key)
                    && !flat(value).equals(flat(is.get(key)))) {
                site.put(point + "." + key, value);
            }
        });
        // A point that names no layout ran with the job's, as that was stated then.
        if (!site.now().has(point + ".layout")
                && written.has(job + ".model")
                && !written.under(job + ".layout").equals(site.now().under(job + ".layout"))) {
            site.put(
                    point + ".layout",
                    written.has(job + ".layout")
                            ? written.block(job + ".layout", place)
                            : new Node.Scalar("best", place));
        }
    }

    /** The point's nodes and instance type alone. */
    private Node where(String point, Location place) {
        String instance = site.now().has(point + ".instance")
                ? site.now().text(point + ".instance")
                : String.join(",", Subject.INSTANCE.in(site.now()));
        return new Node.Mapping(
                Map.of(
                        "nodes", new Node.Scalar(site.now().text(point + ".nodes"), place),
                        "instance", new Node.Scalar(instance, place)),
                place);
    }

    private void markInstance(String point, Revision written, Location place) {
        Set<String> types = Subject.INSTANCE.in(written);
        if (written.items(Subject.INSTANCE.key()).size() > 1) {
            site.refuse(
                    point,
                    place,
                    "would hold for every instance type listed. Say which it was measured on, like {instance: ml.p5.48xlarge, nodes: 4, step_time: 9s..12s}.");
        } else if (!Subject.INSTANCE.holds(written, site.now()) && written.has("cluster.hardware")) {
            site.refuse(
                    point,
                    place,
                    "was taken on the hardware " + Subject.INSTANCE.describe(written)
                            + ", and cannot be carried over from hardware of your own. Take it out, or give a new measurement.");
        } else if (!Subject.INSTANCE.holds(written, site.now())) {
            site.put(point + ".instance", types.iterator().next(), place);
        }
    }

    /** A value without its place in a file, to compare by. */
    private static List<String> flat(Node value) {
        return ScenarioTree.values(value).entrySet().stream()
                .map(entry -> entry.getKey() + "="
                        + ScenarioTree.text(entry.getValue()).toLowerCase(Locale.ROOT))
                .toList();
    }
}
