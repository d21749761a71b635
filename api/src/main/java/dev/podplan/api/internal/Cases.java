package dev.podplan.api.internal;

import dev.podplan.scenarios.internal.scenario.ScenarioSource;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What to compare. Each case is set against the first.
 *
 * @param given scenarios and saved results
 * @param shared changes every scenario, but no saved result
 * @param changes by name, each of which makes a further case of the first, or of its plan if it is a saved result
 */
public record Cases(
        List<Named> given, UnaryOperator<ScenarioSource> shared, Map<String, UnaryOperator<ScenarioSource>> changes) {

    /** Cases go by the letters of the alphabet. */
    public static final int MOST = 26;

    public record Named(String name, ScenarioSource source) {}

    public int count() {
        return given.size() + changes.size();
    }
}
