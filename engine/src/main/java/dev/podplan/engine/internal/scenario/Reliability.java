package dev.podplan.engine.internal.scenario;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.simulation.Behaviour;
import dev.podplan.engine.internal.simulation.Input;
import dev.podplan.engine.internal.simulation.Inputs;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Optional;

/**
 * How a site's clusters fail and recover.
 *
 * @param large the slower restart of large clusters, where the scenario states none
 */
public record Reliability(Inputs inputs, Behaviour behaviour, Optional<Large> large) {
    public record Large(int aboveNodes, Uncertain restartSeconds, Setting setting) {}

    public Optional<Large> large(int nodes) {
        return large.filter(rule -> nodes > rule.aboveNodes());
    }

    public Inputs inputs(int nodes) {
        return large(nodes)
                .map(rule -> inputs.with(Input.RESTART, rule.restartSeconds()))
                .orElse(inputs);
    }

    public Reliability with(Inputs other) {
        return new Reliability(other, behaviour, large);
    }
}
