package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** What a result rests on: the settings that are not the search's own choices, and the figures derived from them. */
public final class Evidence {
    private static final int LONGEST_VALUE = 200;

    private Evidence() {}

    /** Whether a key is listed unless the search chose it. A model's shape and a recorded trace would swamp the rest. */
    public static boolean lists(List<String> path, String value) {
        boolean shape = path.size() > 3 && path.get(2).equals("model");
        return !shape && !Setting.LABELS.contains(path.get(path.size() - 1)) && value.length() <= LONGEST_VALUE;
    }

    static List<Setting> of(Evaluation plan, List<Setting> settings, Fee fee) {
        List<Setting> shown = new ArrayList<>();
        settings.stream()
                .filter(setting -> setting.origin() != Origin.CHOSEN && lists(setting.path(), setting.value()))
                .forEach(shown::add);
        plan.config().trainingJobs().forEach(job -> shown.addAll(derived(job)));
        Purchase purchase = plan.purchase();
        if (!purchase.toBuy().isEmpty()) {
            List<String> sources = new ArrayList<>();
            if (!purchase.offerings().isEmpty()) {
                sources.add("offering " + String.join(", ", purchase.offerings()));
            }
            if (purchase.needsQuote()) {
                sources.add("nodes × rate × billed hours");
            }
            shown.add(new Setting(
                    List.of("purchase", "upfront"),
                    "$" + Format.significant(fee.list().usd(), 12),
                    purchase.quoted() ? Origin.QUOTED : Origin.ESTIMATED,
                    null,
                    (fee.adjusted() ? listLabel(purchase) + ", before discount and tax: " : "")
                            + String.join(", and ", sources)));
        }
        return List.copyOf(shown);
    }

    private static String listLabel(Purchase purchase) {
        return purchase.quoted() ? "the quote" : "AWS's list price";
    }

    private static List<Setting> derived(JobPlan.Train job) {
        List<Setting> derived = new ArrayList<>();
        String name = job.job().name();
        Checkpointing given = job.job().checkpointing();
        if (job.speed().origin() != Origin.MEASURED) {
            derived.add(new Setting(
                    List.of("jobs", name, "step_time"),
                    seconds(job.speed().stepSeconds()),
                    job.speed().origin(),
                    null,
                    job.speed().basis()));
        }
        BiConsumer<String, String> estimate = (key, value) -> derived.add(new Setting(
                List.of("jobs", name, "checkpoint", key),
                value,
                Origin.ESTIMATED,
                null,
                key.equals("size") ? "from the model, method and framework" : "from its size and the storage"));
        if (given.sizeBytes().isEmpty()) {
            job.job()
                    .checkpointBytes()
                    .ifPresent(bytes ->
                            estimate.accept("size", Format.significant(bytes.median() / DataSize.GB, 3) + "GB"));
        }
        if (given.saveSeconds().isEmpty()) {
            estimate.accept("save_time", seconds(job.saves().writeSeconds()));
        }
        if (given.loadSeconds().isEmpty()) {
            estimate.accept("load_time", seconds(job.saves().loadSeconds()));
        }
        return derived;
    }

    private static String seconds(Uncertain value) {
        return value.isExact()
                ? Format.significant(value.median(), 3) + "s"
                : Format.significant(value.p10(), 3) + "s.." + Format.significant(value.p90(), 3) + "s";
    }
}
