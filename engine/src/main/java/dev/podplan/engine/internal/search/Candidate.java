package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.purchase.Purchase;

/** One plan in the search space. Candidates are made once each, so identity tells them apart. */
final class Candidate {
    private final Shape shape;
    private final Draft draft;
    private final Plan plan;

    Candidate(Shape shape, Draft draft, Purchase purchase) {
        this.shape = shape;
        this.draft = draft;
        this.plan = new Plan(draft.setup(), purchase);
    }

    Shape shape() {
        return shape;
    }

    Draft draft() {
        return draft;
    }

    Plan plan() {
        return plan;
    }
}
