package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.catalog.PlatformSpec.Feature;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Reads the {@code cluster} block. */
final class ClusterReader {
    private static final String NO_CONTROLLER = "none";

    private ClusterReader() {}

    static Instance instance(SiteReading reading) {
        Section cluster = reading.root().section("cluster");
        PlatformSpec platform = reading.platform();
        Instance instance = cluster.value("instance", Instances.byName(), reading.usual("cluster.instance"));
        if (cluster.has("hardware") && platform.anyHardware()) {
            cluster.noEffect("instance", "cluster.hardware describes the nodes");
            instance = Instances.described(cluster.section("hardware")).orElse(instance);
        } else if (cluster.has("hardware")) {
            cluster.reject("hardware", platform.lacks("hardware of your own", PlatformSpec::anyHardware));
        } else if (!platform.instances().matcher(instance.name()).matches()) {
            String name = instance.name();
            cluster.reject(
                    "instance",
                    platform.lacks(
                            name, other -> other.instances().matcher(name).matches()));
        }
        return Instances.withMeasuredNetwork(instance, cluster);
    }

    static Cluster read(SiteReading reading, PurchaseOptions purchaseOptions) {
        Section cluster = reading.root().section("cluster");
        PlatformSpec platform = reading.platform();
        Choice<Integer> spares = cluster.choice("spares", Quantities.integer(0, 1000), Comparator.naturalOrder());
        if (!spares.isOpen() && !spares.allows(0, Comparator.naturalOrder())) {
            platform.require(Feature.SPARES, "hot spares", cluster, "spares");
        }
        if (!platform.has(Feature.SPARES) || (spares.isOpen() && purchaseOptions.supply() instanceof Supply.Fixed)) {
            spares = Choice.of(0);
        }
        Choice<Integer> nodes = fitted(
                cluster,
                cluster.choice("nodes", SiteReading.NODES, Comparator.naturalOrder()),
                spares,
                purchaseOptions);

        reading.assumption(cluster, Assumption.SETUP);
        reading.assumption(cluster, Assumption.IDLE_AFTER);
        if (platform.has(Feature.CLUSTER_PER_JOB)
                && reading.assumptions().get(Assumption.IDLE_AFTER).p90() > 0) {
            cluster.reject(
                    "idle_after",
                    platform.lacks("cluster that outlives its job", other -> !other.has(Feature.CLUSTER_PER_JOB)));
        }
        if (reading.optionalAssumption(cluster, Assumption.HEALTH_CHECK)) {
            platform.require(Feature.HEALTH_CHECK, "deep health checks", cluster, Assumption.HEALTH_CHECK.key());
        }
        String controller = cluster.value(
                "controller",
                Words.TEXT.map(text -> text.toLowerCase(Locale.ROOT)),
                reading.usual("cluster.controller"));
        if (platform.has(Feature.CLUSTER_PER_JOB) && !controller.equals(NO_CONTROLLER)) {
            cluster.reject(
                    "controller", platform.lacks("controller node", other -> !other.has(Feature.CLUSTER_PER_JOB)));
        }
        DataSize volume = cluster.optional("ebs", Quantities.SIZE)
                .filter(size -> size.bytes() > 0 && platform.require(Feature.EBS, "EBS volumes", cluster, "ebs"))
                .orElse(DataSize.ZERO);
        return new Cluster(
                nodes,
                spares,
                controller.equals(NO_CONTROLLER) ? "" : controller,
                volume,
                schedule(reading, cluster, purchaseOptions));
    }

    /** A spelled-out purchase sets the nodes, or must have room for those stated. */
    private static Choice<Integer> fitted(
            Section cluster, Choice<Integer> nodes, Choice<Integer> spares, PurchaseOptions purchaseOptions) {
        if (!(purchaseOptions.supply() instanceof Supply.Fixed fixed)) {
            return nodes;
        }
        int room = fixed.purchase().mostNodes() - spares.fixed().orElse(0);
        if (room < nodes.fixed().orElse(1)) {
            cluster.reject(
                    "nodes",
                    "is more than the " + Math.max(0, room)
                            + " working nodes that purchase.segments holds. Change the segments too, or drop them with --set purchase.segments=");
        }
        return nodes.isOpen() ? Choice.of(Math.max(1, room)) : nodes;
    }

    private static Optional<Cluster.Schedule> schedule(
            SiteReading reading, Section cluster, PurchaseOptions purchaseOptions) {
        boolean stated = cluster.has("schedule");
        Default asSetup = cluster.optional(Assumption.SETUP.key(), Words.TEXT).isPresent()
                        && reading.root().problems().list().isEmpty()
                ? new Default(
                        cluster.get(Assumption.SETUP.key(), Words.TEXT),
                        Origin.ESTIMATED,
                        reading.usual(Assumption.SETUP.path()).asOf(),
                        "taken to equal setup_time")
                : reading.usual(Assumption.SETUP.path());
        reading.assumptionIf(stated, "there is no cluster.schedule", cluster, Assumption.RESIZE, asSetup);
        if (!stated) {
            return Optional.empty();
        }
        reading.platform().require(Feature.SCHEDULE, "weekly schedule", cluster, "schedule");
        if (purchaseOptions.allows(PurchaseKind.SPOT)) {
            cluster.reject("schedule", "cannot be combined with spot nodes. Leave out one of them.");
        }
        Section schedule = cluster.section("schedule");
        Optional<Integer> nodes = schedule.required(
                "nodes",
                Quantities.integer(0, SiteReading.MOST_NODES),
                "Give the nodes that work in those hours; 0 pauses the run.");
        return schedule.required(
                        "hours",
                        Weeks.in(reading.zone(), reading.start()),
                        "Give the hours with fewer nodes, like Mon-Fri 09:00-18:00.")
                .flatMap(hours -> nodes.map(count -> new Cluster.Schedule(hours, count)));
    }
}
