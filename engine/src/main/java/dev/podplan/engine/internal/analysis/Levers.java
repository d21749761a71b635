package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Lists the assumptions of a plan that can be moved without planning again. */
final class Levers {
    static final String ON_DEMAND_PRICE = "prices.on_demand";

    private final Evaluation plan;
    private final RunModel model;
    private final Map<String, Origin> origins = new HashMap<>();
    private final List<Lever> levers = new ArrayList<>();

    private Levers(Evaluation plan) {
        this.plan = plan;
        this.model = plan.model();
        PlanSettings.of(plan).forEach(setting -> origins.put(setting.key(), setting.origin()));
    }

    static List<Lever> of(Evaluation plan) {
        Levers all = new Levers(plan);
        new JobLevers(plan, all).addAll();
        Arrays.stream(Assumption.values()).forEach(all::assumption);
        all.prices();
        return List.copyOf(all.levers);
    }

    private void assumption(Assumption assumption) {
        Uncertain value = model.assumptions().get(assumption);
        boolean isShare = assumption.unit() == Assumption.Unit.SHARE;
        add(
                assumption.path(),
                label(assumption),
                origin(assumption.path(), Origin.DEFAULT),
                value,
                Lever.Ends.TWOFOLD,
                switch (assumption.unit()) {
                    case SHARE -> Sensitivity.Unit.SHARE;
                    case SECONDS -> Sensitivity.Unit.SECONDS;
                    case NUMBER -> Sensitivity.Unit.NUMBER;
                },
                change -> {
                    double held = change.apply(value).median();
                    return model.withAssumptions(model.assumptions()
                            .with(assumption, Uncertain.exactly(isShare ? Math.min(1, held) : held)));
                });
    }

    private void prices() {
        Prices prices = plan.plan().site().prices();
        price(
                CostLine.ON_DEMAND,
                ON_DEMAND_PRICE,
                "On-demand price",
                prices.nodes().get(PurchaseKind.ON_DEMAND));
        price(CostLine.SPOT, "prices.spot", "Spot price", prices.nodes().get(PurchaseKind.SPOT));
        plan.config()
                .storage()
                .ifPresent(storage -> price(
                        CostLine.STORAGE,
                        "prices.storage",
                        "Storage price",
                        prices.storage().get(storage.tier())));
        // A fee that AWS quoted, or that the scenario spells out, no longer depends on any price.
        if (!plan.purchase().toBuy().isEmpty()
                && !plan.purchase().quoted()
                && !(plan.plan().site().purchaseOptions().supply() instanceof Supply.Fixed)) {
            PurchaseKind kind = plan.purchase().toBuy().get(0).kind();
            price(
                    CostLine.RESERVATION,
                    "prices." + kind.key(),
                    "Reservation price",
                    prices.nodes().get(kind));
        }
    }

    private void price(CostLine line, String key, String label, @Nullable Price price) {
        if (price != null && plan.outcome().cost(line) > 0) {
            add(
                    key,
                    label,
                    price.origin(),
                    Uncertain.exactly(price.rate().usd()),
                    Lever.Ends.TENTH,
                    line.isNodes() ? Sensitivity.Unit.USD_PER_NODE_HOUR : Sensitivity.Unit.USD_PER_GB_MONTH,
                    change -> model.withTariff(model.tariff()
                            .scaled(line, change.apply(Uncertain.exactly(1)).median())));
        }
    }

    /** Where the value of a key came from, if the plan records it. */
    Origin origin(String key, Origin otherwise) {
        return origins.getOrDefault(key, otherwise);
    }

    /** An assumption that is zero has no ends to try, and is left out. */
    void add(
            String key,
            String label,
            Origin origin,
            Uncertain value,
            Lever.Ends ifExact,
            Sensitivity.Unit unit,
            Function<UnaryOperator<Uncertain>, RunModel> changed) {
        if (value.p90() > 0) {
            levers.add(new Lever(key, label, origin, ifExact.unlessRanged(value), value, unit, changed));
        }
    }

    static String label(Assumption assumption) {
        return switch (assumption) {
            case RATE -> "Failures per 1000 node-days";
            case DETECT -> "Time to detect a failure";
            case REPLACE -> "Time to replace a node";
            case REPLACE_SHARE -> "Failures that need a new node";
            case RESTART -> "Time to start a job";
            case HANG_SHARE -> "Failures that hang";
            case HANG_TIMEOUT -> "Timeout of a hang";
            case SWAP -> "Time to swap in a spare";
            case RESPONSE -> "Time for a person to resume";
            case STRAGGLERS -> "Speed lost to slow nodes";
            case ROLLBACK_EVERY -> "Time between loss spikes";
            case ROLLBACK_STEPS -> "Steps lost to a spike";
            case FAST_RESTART -> "Checkpointless restart";
            case REPLICA_COST -> "Speed lost to replicas";
            case MEMORY_LOSS -> "Failures that lose memory state";
            case RESUBMIT -> "Time to submit again";
            case SETUP -> "Cluster setup";
            case HEALTH_CHECK -> "Deep health check";
            case RESIZE -> "Time to resize";
            case IDLE_AFTER -> "Idle time after the run";
            case ON_DEMAND_WAIT -> "Wait for on-demand nodes";
            case SPOT_LIFE -> "Life of spot nodes";
            case SPOT_WAIT -> "Wait for spot nodes";
        };
    }
}
