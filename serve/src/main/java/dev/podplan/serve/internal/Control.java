package dev.podplan.serve.internal;

import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.catalog.Instances;
import dev.podplan.scenarios.internal.prices.Regions;
import dev.podplan.scenarios.internal.workload.Models;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys that have a field of their own on the page, in its order. */
enum Control {
    MODEL("job.model", "Model", "Choose one"),
    TOKENS("job.tokens", "Tokens", "e.g. 100B"),
    DEADLINE("deadline", "Deadline", "e.g. 30d"),
    BUDGET("budget", "Budget", "e.g. $400k"),
    NODES("cluster.nodes", "Nodes", "searched"),
    CONFIDENCE("confidence", "Confidence", "default"),
    INSTANCE("cluster.instance", "Instance", "Default"),
    REGION("region", "Region", "Default"),
    LEAD_TIME("purchase.lead_time", "Lead time", "e.g. 21d"),
    PURCHASE("purchase.options", "Ways to buy", "Reservation or on-demand");

    private final String key;
    final String label;

    /** What the field shows while the scenario leaves the key out. */
    final String unstated;

    record Option(String value, String label) {}

    Control(String key, String label, String unstated) {
        this.key = key;
        this.label = label;
        this.unstated = unstated;
    }

    static Optional<Control> withId(String id) {
        return Stream.of(values()).filter(control -> control.id().equals(id)).findFirst();
    }

    String id() {
        return Format.word(this);
    }

    /** As {@code --set} takes it, where the fields are about this job. */
    String key(String job) {
        return key.startsWith("job.") ? "jobs." + job + key.substring("job".length()) : key;
    }

    /** Whether the key's default says more than {@link #unstated} does. */
    boolean showsDefault() {
        return this == CONFIDENCE || this == INSTANCE || this == REGION;
    }

    /** Empty for a field that is typed in. */
    List<Option> options() {
        return switch (this) {
            case MODEL -> plain(Models.presets().stream().sorted());
            case INSTANCE -> plain(Instances.all().stream().map(Instance::name));
            case REGION -> plain(Regions.known().stream().sorted());
            case PURCHASE ->
                List.of(
                        new Option("training-plan", "Reservation only"),
                        new Option("on-demand", "On-demand only"),
                        new Option("training-plan, on-demand", "Either, trusting on-demand"),
                        new Option("spot", "Spot only"));
            default -> List.of();
        };
    }

    private static List<Option> plain(Stream<String> values) {
        return values.map(value -> new Option(value, value)).toList();
    }
}
