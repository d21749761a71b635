package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Uncertain;
import java.util.EnumMap;
import java.util.Map;

/** The value or range of each {@link Assumption}. */
public record Assumptions(Map<Assumption, Uncertain> values) {
    public Uncertain get(Assumption assumption) {
        return values.getOrDefault(assumption, Uncertain.exactly(0));
    }

    public double mean(Assumption assumption) {
        double mean = ClosedForm.mean(get(assumption));
        return assumption.unit() == Assumption.Unit.SHARE ? Math.min(1, mean) : mean;
    }

    public Assumptions with(Assumption assumption, Uncertain value) {
        Map<Assumption, Uncertain> changed = new EnumMap<>(Assumption.class);
        changed.putAll(values);
        changed.put(assumption, value);
        return new Assumptions(changed);
    }
}
