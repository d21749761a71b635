package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.simulation.FailurePolicy;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Optional;

/**
 * How a site's clusters fail and recover.
 *
 * @param large the slower restart of large clusters, where the scenario states none
 * @param spotNodes the largest pool for which the life of spot nodes holds
 */
public record Reliability(Assumptions assumptions, FailurePolicy policy, Optional<Large> large, int spotNodes) {
    public record Large(int aboveNodes, Uncertain restartSeconds, Setting setting) {}

    public Optional<Large> large(int nodes) {
        return large.filter(rule -> nodes > rule.aboveNodes());
    }

    /** A pool of spot nodes goes when any part of it does, so one of twice the size lives half as long. */
    public Assumptions assumptions(int nodes) {
        Assumptions sized = large(nodes)
                .map(rule -> assumptions.with(Assumption.RESTART, rule.restartSeconds()))
                .orElse(assumptions);
        return nodes <= spotNodes
                ? sized
                : sized.with(
                        Assumption.SPOT_LIFE, sized.get(Assumption.SPOT_LIFE).times((double) spotNodes / nodes));
    }

    public Reliability with(Assumptions other) {
        return new Reliability(other, policy, large, spotNodes);
    }
}
