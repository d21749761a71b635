package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Uncertain;
import java.util.EnumMap;
import java.util.Map;

/** The value or range of each {@link Input}. */
public record Inputs(Map<Input, Uncertain> values) {
    public Uncertain get(Input input) {
        return values.getOrDefault(input, Uncertain.exactly(0));
    }

    public double mean(Input input) {
        double mean = ClosedForm.mean(get(input));
        return input.unit() == Input.Unit.SHARE ? Math.min(1, mean) : mean;
    }

    public Inputs with(Input input, Uncertain value) {
        Map<Input, Uncertain> changed = new EnumMap<>(Input.class);
        changed.putAll(values);
        changed.put(input, value);
        return new Inputs(changed);
    }
}
