package dev.podplan.engine.internal.search;

import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.result.Alternative;
import dev.podplan.engine.internal.result.Reasons;

/** A plan that is shown beside the winner, with why it lost. The winner itself, among the ways to buy, has no reason. */
public record Rival(Alternative.Role role, Evaluation evaluation, Reasons reasons) {}
