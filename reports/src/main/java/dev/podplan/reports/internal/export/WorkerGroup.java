package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.result.Descriptions;
import dev.podplan.engine.internal.result.PlanOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.PurchaseItem;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One instance group of GPU nodes. A group has one training plan or none, so each plan needs its own, and so do on-demand
 * nodes next to them.
 *
 * @param nodes to ask for when the cluster is created
 * @param plan what follows the placeholder in the plan's ARN, to tell several apart; empty for a group without a plan
 */
record WorkerGroup(String name, int nodes, Optional<String> plan) {
    private static final String WORKERS = "worker-group";

    static List<WorkerGroup> of(PlanResult result) {
        PlanOutline outline = result.chosen().plan();
        Purchase purchase = outline.purchase().parts();
        List<PurchaseItem> plans = PurchaseItem.plans(purchase.reservations());
        if (plans.isEmpty()) {
            // An extension that is spelled out without its plan is still on a plan.
            plans = PurchaseItem.of(purchase.reservations());
        }
        if (plans.isEmpty()) {
            return List.of(new WorkerGroup(WORKERS, outline.heldNodes(), Optional.empty()));
        }
        List<WorkerGroup> groups = new ArrayList<>();
        for (PurchaseItem plan : plans) {
            // A group on a plan that has yet to start gets its nodes when the plan does.
            groups.add(new WorkerGroup(
                    WORKERS + (groups.isEmpty() ? "" : "-" + (groups.size() + 1)),
                    Math.min(plan.nodes(), outline.heldNodes()),
                    Optional.of(plans.size() == 1 ? "" : "-" + hint(plan))));
        }
        if (!purchase.onDemandSpans().isEmpty() || Descriptions.tailHasOwnSize(purchase)) {
            // On-demand nodes are billed from the moment that they are asked for, so later ones are not asked for yet.
            groups.add(
                    new WorkerGroup("on-demand-group", result.timeline().get(0).onDemandNodes(), Optional.empty()));
        }
        return groups;
    }

    private static String hint(PurchaseItem plan) {
        return plan.offering()
                .map(ClusterFiles::safe)
                .orElse(plan.nodes() + "-nodes-from-" + LocalDate.ofInstant(plan.start(), ZoneOffset.UTC));
    }
}
