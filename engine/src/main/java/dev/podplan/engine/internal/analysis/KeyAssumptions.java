package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.result.PageDetails;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.units.Format;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Picks the few assumptions that the sign-off shows. */
final class KeyAssumptions {
    private static final int MOST = 6;

    /** So many of those that move the answer most come before the fee, the price of nodes and the failure rate. */
    private static final int LEADING = 3;

    private final Map<String, Setting> evidence = new HashMap<>();
    private final Map<String, PageDetails.KeyAssumption> rows = new LinkedHashMap<>();

    private KeyAssumptions(Evaluation plan, List<Setting> all) {
        all.forEach(setting -> evidence.putIfAbsent(setting.key(), setting));
        // Of several measurements, the one that counts is at the planned size, and that is the job's own step time.
        for (JobPlan.Train job : plan.config().trainingJobs()) {
            if (job.speed().origin() == Origin.MEASURED) {
                Setting step = new Setting(
                        List.of("jobs", job.job().name(), "measured", "step_time"),
                        Evidence.seconds(job.speed().stepSeconds()),
                        Origin.MEASURED,
                        null,
                        "");
                evidence.putIfAbsent(step.key(), step);
            }
        }
    }

    static List<PageDetails.KeyAssumption> of(
            Scenario scenario, Evaluation plan, Sensitivity sensitivity, List<Setting> evidence) {
        KeyAssumptions picked = new KeyAssumptions(plan, evidence);
        sensitivity.foremost(LEADING).forEach(picked::add);
        picked.fee(plan.purchase(), PlanFigures.fee(scenario, plan));
        picked.add(Levers.ON_DEMAND_PRICE, "On-demand price", true);
        picked.add(Assumption.RATE.path(), Levers.label(Assumption.RATE), false);
        sensitivity.swings().forEach(picked::add);
        return picked.rows.values().stream().limit(MOST).toList();
    }

    private void fee(Purchase purchase, Fee fee) {
        if (!purchase.toBuy().isEmpty()) {
            double usd = fee.list().usd();
            rows.put(
                    "purchase.upfront",
                    new PageDetails.KeyAssumption(
                            "Reservation fee" + (fee.adjusted() ? ", " + Evidence.listLabel(purchase) : ""),
                            purchase.quoted() ? Format.cents(usd) : Format.dollars(usd),
                            purchase.quoted() ? Origin.QUOTED : Origin.ESTIMATED,
                            Optional.empty()));
        }
    }

    private void add(Sensitivity.Swing swing) {
        add(swing.key(), swing.label(), swing.unit() == Sensitivity.Unit.USD_PER_NODE_HOUR);
    }

    private void add(String key, String label, boolean hourly) {
        Setting setting = evidence.get(key);
        if (setting != null) {
            String value = setting.value().replace("..", " to ")
                    + (hourly && !setting.value().contains("/") ? "/h" : "");
            rows.putIfAbsent(
                    key,
                    new PageDetails.KeyAssumption(label, value, setting.origin(), Optional.ofNullable(setting.asOf())));
        }
    }
}
