package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.units.Format;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Fixes each decision of a site's settings at a plan's value, so that they describe that plan alone. */
public final class PlanSettings {

    private final Map<List<String>, Setting> settings = new LinkedHashMap<>();

    private PlanSettings(List<Setting> read) {
        read.forEach(setting -> settings.put(setting.path(), setting));
    }

    /** The decisions that the scenario left open, in a word or two each. */
    public static List<String> filledIn(Evaluation evaluation) {
        List<String> filled = new ArrayList<>();
        for (Setting setting : of(evaluation)) {
            List<String> path = setting.path();
            if (setting.origin() == Origin.CHOSEN && !path.get(0).equals("purchase")) {
                filled.add(
                        path.get(0).equals("jobs")
                                ? String.join(".", path.subList(2, path.get(2).equals("layout") ? 3 : path.size()))
                                : setting.key());
            }
        }
        PurchaseOptions purchaseOptions = evaluation.plan().site().purchaseOptions();
        if (!evaluation.purchase().toBuy().isEmpty()
                && !(purchaseOptions.supply() instanceof Supply.Fixed)
                && purchaseOptions.supply().days().fixed().isEmpty()) {
            filled.add("purchase");
        }
        return filled.stream().distinct().toList();
    }

    public static List<Setting> of(Evaluation evaluation) {
        RunConfig config = evaluation.config();
        PlanSettings fixed = new PlanSettings(config.site().settings());
        fixed.decide(config.nodes(), "cluster", "nodes");
        fixed.decide(config.spares(), "cluster", "spares");
        if (config.spares() == 0) {
            fixed.settings.remove(List.of("failures", "swap"));
        }
        config.site()
                .reliability()
                .large(config.nodes())
                .ifPresent(large -> fixed.settings.put(large.setting().path(), large.setting()));
        // A job that runs or was measured at other sizes has a layout for each, which a fixed one would change.
        boolean oneSize = evaluation.model().timeline().stream().allMatch(window -> window.pace() == 0);
        config.trainingJobs().forEach(job -> fixed.job(job, config.nodes(), oneSize));
        config.storage().ifPresent(system -> fixed.storage(system, config.site().prices()));
        fixed.purchase(evaluation.plan());
        return List.copyOf(fixed.settings.values());
    }

    private void job(JobPlan.Train job, int clusterNodes, boolean oneSize) {
        String name = job.job().name();
        if (job.nodes() < clusterNodes) {
            decide(job.nodes(), "jobs", name, "nodes");
        }
        if (oneSize
                && (job.speed().origin() == Origin.MEASURED
                        || job.job().training().measured().isEmpty())) {
            job.speed()
                    .layout()
                    .ifPresent(layout ->
                            layout.settings().forEach((key, value) -> decide(value, "jobs", name, "layout", key)));
        }
        decide(job.saves().every() + " steps", "jobs", name, "checkpoint", "every");
        decide(Format.word(job.saves().mode()), "jobs", name, "checkpoint", "mode");
        if (job.saves().mode() == CheckpointMode.TIERED) {
            decide(job.saves().durableEvery() + " steps", "jobs", name, "checkpoint", "durable_every");
        }
        List<String> unused = switch (job.saves().mode()) {
            case FULL, SHARDED -> List.of("slowdown", "memory_time", "durable_every");
            case ASYNC -> List.of("memory_time", "durable_every");
            case TIERED -> List.of("stall");
        };
        unused.forEach(key -> settings.remove(List.of("jobs", name, "checkpoint", key)));
    }

    private void storage(FileSystem storage, Prices prices) {
        Price price = Objects.requireNonNull(prices.storage().get(storage.tier()));
        List<String> path = List.of("prices", "storage");
        settings.put(
                path,
                new Setting(
                        path, "$" + Format.exact(price.rate().usd()), price.origin(), price.asOf(), price.source()));
        if (!storage.storage().type().provisioned()) {
            return;
        }
        decide(storage.tier(), "storage", "throughput");
        decide(Format.capacity(storage.capacityGib()), "storage", "capacity");
    }

    private void purchase(Plan plan) {
        Stream.of("options", "offerings", "owned", "days", "lead_time", "start_on_demand", "segments")
                .forEach(key -> settings.keySet()
                        .removeIf(path -> path.size() > 1
                                && path.get(0).equals("purchase")
                                && path.get(1).equals(key)));
        int number = 0;
        for (Segment segment : plan.purchase().segments()) {
            String item = Integer.toString(++number);
            BiConsumer<String, Object> put = (key, value) -> decide(value, "purchase", "segments", item, key);
            put.accept("kind", Format.word(segment.kind()));
            put.accept("nodes", segment.nodes());
            if (segment instanceof Segment.Dated dated) {
                put.accept("start", dated.start());
                put.accept("end", dated.end());
            }
            if (segment instanceof Reservation reservation) {
                reservation.offering().ifPresent(id -> put.accept("offering", id));
                reservation.zone().ifPresent(zone -> put.accept("zone", zone));
                put.accept("upfront", "$" + Format.exact(reservation.upfront().usd()));
                if (reservation.owned()
                        || settings.keySet().stream()
                                .anyMatch(path -> path.get(0).equals("progress"))) {
                    put.accept("owned", reservation.owned());
                }
                if (reservation.extension()) {
                    put.accept("extension", true);
                }
            }
        }
    }

    /** A value that the scenario had already fixed keeps its origin. */
    private void decide(Object value, String... keys) {
        List<String> path = List.of(keys);
        Setting read = settings.get(path);
        if (read == null || read.value().contains("..") || read.value().contains(", ")) {
            settings.put(path, new Setting(path, value.toString(), Origin.CHOSEN, null, ""));
        } else {
            settings.put(path, new Setting(path, value.toString(), read.origin(), read.asOf(), read.source()));
        }
    }
}
