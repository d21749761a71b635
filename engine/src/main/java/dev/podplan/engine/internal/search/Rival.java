package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.PlanReason;
import dev.podplan.engine.internal.result.Reasons;

/** A plan that is shown beside the winner, with why it lost. The winner itself, among the ways to buy, has no reason. */
public record Rival(Alternative.Role role, Evaluation evaluation, Reasons reasons) {
    /** Whether the scenario would let it win. */
    boolean isAllowed() {
        return reasons.all().stream().noneMatch(PlanReason.Barred.class::isInstance);
    }

    /** Whether the account could not hold its nodes, so that it is no way out. */
    public boolean isOverQuota() {
        return reasons.all().stream()
                .anyMatch(reason -> reason instanceof PlanReason.Barred barred && barred.bar() == PlanReason.Bar.QUOTA);
    }
}
