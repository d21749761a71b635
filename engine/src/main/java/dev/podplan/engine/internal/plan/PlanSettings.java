package dev.podplan.engine.internal.plan;

import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.programme.Copy;
import dev.podplan.engine.internal.programme.Programme;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Recovery;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.storage.FileSystem;
import dev.podplan.engine.internal.storage.Storage;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.BatchRule;
import dev.podplan.engine.internal.workload.Training;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** Fixes each decision of a site's settings at a plan's value, so that they describe that plan alone. */
public final class PlanSettings {
    /** How the purchase was searched for. The segments take their place. */
    private static final List<String> HOW_TO_BUY = List.of("days", "lead_time", "start_on_demand");

    private final Map<List<String>, Setting> settings = new LinkedHashMap<>();
    private final Evaluation plan;
    private final RunConfig config;
    private final Site site;

    /** The decisions that this search made, in a word or two each. */
    private final Set<String> filledIn = new LinkedHashSet<>();

    private PlanSettings(Evaluation plan) {
        this.plan = plan;
        this.config = plan.config();
        this.site = config.site();
        site.settings().forEach(setting -> settings.put(setting.path(), setting));
        cluster();
        config.trainingJobs().forEach(this::job);
        config.order().ifPresent(this::order);
        config.storage().ifPresent(this::storage);
        purchase();
    }

    /** Every key in force. */
    public static List<Setting> of(Evaluation plan) {
        return new PlanSettings(plan)
                .settings.values().stream()
                        .filter(setting -> !setting.isUnder(Setting.SET_ASIDE))
                        .toList();
    }

    /** What plan.yaml holds: the keys in force, the predicted step times, and what a later change would need. */
    public static List<Setting> toSave(Evaluation plan) {
        PlanSettings saved = new PlanSettings(plan);
        saved.predictions();
        return List.copyOf(saved.settings.values());
    }

    /** The decisions that the scenario left open. */
    public static List<String> filledIn(Evaluation plan) {
        return List.copyOf(new PlanSettings(plan).filledIn);
    }

    private void cluster() {
        decide(site.cluster().nodes(), config.nodes(), "cluster", "nodes");
        decide(site.cluster().spares(), config.spares(), "cluster", "spares");
        if (config.spares() == 0) {
            settings.remove(List.of("failures", Assumption.SWAP.key()));
        }
        if (site.reliability().policy().recovery() != Recovery.CHECKPOINTLESS
                && config.trainingJobs().stream().noneMatch(job -> job.saves().mode() == CheckpointMode.TIERED)) {
            settings.remove(List.of("failures", Assumption.MEMORY_LOSS.key()));
        }
        site.reliability()
                .large(config.nodes())
                .ifPresent(large -> settings.put(large.setting().path(), large.setting()));
    }

    private void job(JobPlan.Train job) {
        String name = job.job().name();
        Training training = job.job().training();
        Checkpointing given = job.job().checkpointing();
        Saves saves = job.saves();
        if (job.nodes() < config.nodes() && config.order().isEmpty()) {
            decide(job.job().nodes().isPresent(), job.nodes(), "jobs", name, "nodes");
        }
        training.batchRule().ifPresent(rule -> batch(name, rule, training.globalBatch()));
        // A job that runs or was measured at other sizes has a layout for each, which a fixed one would change.
        boolean oneSize = config.order().isPresent()
                ? config.isUniform(job)
                : plan.model().timeline().stream().allMatch(window -> window.pace() == 0);
        if (oneSize
                && (job.speed().origin() == Origin.MEASURED
                        || training.measured().isEmpty())) {
            Set<String> fixed = training.recipe()
                    .map(recipe -> recipe.layouts().fixedKeys())
                    .orElse(Set.of());
            job.speed()
                    .layout()
                    .ifPresent(layout -> layout.settings()
                            .forEach((key, value) -> decide(fixed.contains(key), value, "jobs", name, "layout", key)));
        }
        if (config.isUniform(job)) {
            decide(given.every(), saves.every() + " steps", "jobs", name, "checkpoint", "every");
        }
        decide(new Choice.OneOf<>(given.modes()), Format.word(saves.mode()), "jobs", name, "checkpoint", "mode");
        if (saves.mode() == CheckpointMode.TIERED && config.isUniform(job)) {
            decide(
                    given.durableEvery().isPresent(),
                    saves.durableEvery() + " steps",
                    "jobs",
                    name,
                    "checkpoint",
                    "durable_every");
        }
        List<String> unused = switch (saves.mode()) {
            case FULL, SHARDED ->
                given.saveSeconds().isPresent()
                        ? List.of("stall", "slowdown", "memory_time", "durable_every")
                        : List.of("slowdown", "memory_time", "durable_every");
            case ASYNC -> List.of("memory_time", "durable_every");
            case TIERED -> given.saveSeconds().isPresent() ? List.of("stall") : List.of();
        };
        unused.forEach(key -> settings.remove(List.of("jobs", name, "checkpoint", key)));
    }

    /** It stays a default and is no decision, so that it is fitted again if the saved plan is given other nodes. */
    private void batch(String job, BatchRule rule, int batch) {
        settings.computeIfPresent(
                List.of("jobs", job, "global_batch"),
                (path, read) -> new Setting(
                        path,
                        Integer.toString(batch),
                        read.origin(),
                        read.asOf(),
                        BatchRule.source(read.source(), batch != rule.sequences())));
    }

    /** The step time at each size that a job runs at, so that a refitted model does not move an approved figure. */
    private void predictions() {
        Map<String, Map<Integer, Uncertain>> byJob = new LinkedHashMap<>();
        for (Stage stage : plan.model().stages()) {
            if (stage instanceof Stage.Train train && train.predicted()) {
                Map<Integer, Uncertain> byNodes = byJob.computeIfAbsent(train.name(), name -> new LinkedHashMap<>());
                train.paces().forEach(pace -> byNodes.put(pace.nodes(), pace.stepSeconds()));
            }
        }
        byJob.forEach((job, byNodes) -> {
            int number = 0;
            for (Map.Entry<Integer, Uncertain> point : byNodes.entrySet()) {
                String item = Integer.toString(++number);
                Uncertain step = point.getValue();
                put(point.getKey(), Origin.CHOSEN, "", "jobs", job, "predicted", item, "nodes");
                put(
                        Format.exact(step.p10()) + "s.." + Format.exact(step.p90()) + "s",
                        Origin.CHOSEN,
                        "",
                        "jobs",
                        job,
                        "predicted",
                        item,
                        "step_time");
            }
        });
    }

    /** Where all the copies of a job follow one another by number and at one size, its name stands for them. */
    private void order(JobOrder order) {
        Programme given = site.programme().orElseThrow();
        Origin origin = given.order() == Programme.Order.STATED ? Origin.STATED : Origin.CHOSEN;
        if (given.order() == Programme.Order.OPEN) {
            filledIn.add("order");
        }
        Map<String, List<Copy>> byJob = given.copies().stream()
                .sorted(Comparator.comparingInt((Copy copy) -> copy.name().length())
                        .thenComparing(Copy::name))
                .collect(Collectors.groupingBy(Copy::job));
        settings.values().removeIf(setting -> setting.isUnder("order"));
        List<Copy> queue = order.queue().copies();
        for (int place = 0, number = 1; place < queue.size(); number++) {
            Copy first = queue.get(place);
            List<Copy> all = byJob.getOrDefault(first.job(), List.of()).stream()
                    .map(copy -> copy.on(first.nodes().fixed().orElseThrow()))
                    .toList();

            boolean together = all.equals(queue.subList(place, Math.min(queue.size(), place + all.size())));
            put(together ? first.job() : first.name(), origin, "", "order", Integer.toString(number), "job");
            put(order.queue().nodes(place), origin, "", "order", Integer.toString(number), "nodes");
            place += together ? all.size() : 1;
        }
    }

    private void storage(FileSystem system) {
        Price price = Objects.requireNonNull(site.prices().storage().get(system.tier()));
        List<String> path = List.of("prices", "storage");
        settings.put(
                path,
                new Setting(
                        path, "$" + Format.exact(price.rate().usd()), price.origin(), price.asOf(), price.source()));
        Storage given = system.storage();
        if (given.type().provisioned()) {
            decide(given.throughput(), system.tier(), "storage", "throughput");
            decide(given.capacityGib(), Format.capacity(system.capacityGib()), "storage", "capacity");
        }
    }

    private void purchase() {
        Supply supply = site.purchaseOptions().supply();
        for (String key : HOW_TO_BUY) {
            Setting read = settings.remove(List.of("purchase", key));
            if (read != null && read.origin() == Origin.STATED) {
                put(read.value(), Origin.STATED, "", Setting.SET_ASIDE, "purchase", key);
            }
        }
        Setting first = settings.get(List.of("purchase", "segments", "1", "kind"));
        Origin origin = supply instanceof Supply.Fixed && first != null ? first.origin() : Origin.CHOSEN;
        settings.values().removeIf(setting -> setting.isUnder("purchase", "segments"));
        if (!plan.purchase().toBuy().isEmpty()
                && !(supply instanceof Supply.Fixed)
                && supply.days().fixed().isEmpty()) {
            filledIn.add("purchase");
        }
        boolean underWay = site.settings().stream().anyMatch(setting -> setting.isUnder("progress"));
        int number = 0;
        for (Segment segment : plan.purchase().segments()) {
            String item = Integer.toString(++number);
            BiConsumer<String, Object> put = (key, value) -> put(value, origin, "", "purchase", "segments", item, key);
            put.accept("kind", Format.word(segment.kind()));
            put.accept("nodes", segment.nodes());
            if (segment instanceof Segment.Dated dated) {
                put.accept("start", dated.start());
                put.accept("end", dated.end());
            }
            if (segment instanceof Reservation reservation) {
                reservation.offering().ifPresent(id -> put.accept("offering", id));
                reservation.zone().ifPresent(zone -> put.accept("zone", zone));
                put.accept("upfront", plan.model().tariff().accounting().written(reservation.upfront()));
                if (reservation.owned() || underWay) {
                    put.accept("owned", reservation.owned());
                }
                if (reservation.extension()) {
                    put.accept("extension", true);
                }
            }
        }
    }

    private void decide(Choice<?> given, Object value, String... keys) {
        decide(given.fixed().isPresent(), value, keys);
    }

    /** A value that the scenario had fixed keeps its origin. Any other is chosen, from the list or range that it gave. */
    private void decide(boolean fixed, Object value, String... keys) {
        Setting read = settings.get(List.of(keys));
        if (fixed && read != null) {
            settings.put(
                    read.path(), new Setting(read.path(), value.toString(), read.origin(), read.asOf(), read.source()));
            return;
        }
        put(value, Origin.CHOSEN, read == null ? "" : read.value(), keys);
        List<String> path = List.of(keys);
        filledIn.add(String.join(
                ".", keys[0].equals("jobs") ? path.subList(2, keys[2].equals("layout") ? 3 : keys.length) : path));
    }

    private void put(Object value, Origin origin, String source, String... keys) {
        settings.put(List.of(keys), new Setting(List.of(keys), value.toString(), origin, null, source));
    }
}
