package dev.podplan.scenarios.internal.workload;

import dev.podplan.engine.internal.calibration.Drift;
import dev.podplan.engine.internal.calibration.PilotLimits;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import java.util.Map;
import java.util.Objects;

/** The catalog's figures for what a pilot leaves open. */
public final class PilotDefaults {
    private static final Map<String, Default> TABLE = Default.table(Section.bundled("calibration.yaml"));
    private static final PilotLimits LIMITS = new PilotLimits(
            new Drift(share("faster"), share("slower"), share("step_noise")),
            Quantities.uncertain(Quantities.NUMBER).parse(fieldFactor().value()),
            share("other_jobs"));

    private PilotDefaults() {}

    public static PilotLimits limits() {
        return LIMITS;
    }

    /** The field factor of a piloted job, as a scenario writes it, with its source. */
    public static Default fieldFactor() {
        return entry("field_factor");
    }

    private static double share(String key) {
        return Quantities.SHARE.parse(entry(key).value());
    }

    private static Default entry(String key) {
        return Objects.requireNonNull(TABLE.get(key), key);
    }
}
