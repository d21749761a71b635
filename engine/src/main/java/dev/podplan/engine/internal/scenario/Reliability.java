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
 */
public record Reliability(Assumptions assumptions, FailurePolicy policy, Optional<Large> large) {
    public record Large(int aboveNodes, Uncertain restartSeconds, Setting setting) {}

    public Optional<Large> large(int nodes) {
        return large.filter(rule -> nodes > rule.aboveNodes());
    }

    public Assumptions assumptions(int nodes) {
        return large(nodes)
                .map(rule -> assumptions.with(Assumption.RESTART, rule.restartSeconds()))
                .orElse(assumptions);
    }

    public Reliability with(Assumptions other) {
        return new Reliability(other, policy, large);
    }
}
