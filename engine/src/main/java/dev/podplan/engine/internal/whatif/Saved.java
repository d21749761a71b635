package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.evidence.Setting;
import java.util.List;

/**
 * A result as it was written to result.json.
 *
 * @param planned whether a search chose it
 * @param settings the keys of its plan.yaml
 */
public record Saved(boolean planned, long seed, int runs, Figures figures, List<Setting> settings) {}
