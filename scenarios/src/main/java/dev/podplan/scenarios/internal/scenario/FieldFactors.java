package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;

/** Reads each training job's {@code field_factor}. */
final class FieldFactors {
    private static final String KEY = "field_factor";

    /** As a value, it asks for the default in a plan that was approved without one. */
    private static final String FITTED = "fitted";

    private static final Parser<Uncertain> FACTOR = Quantities.uncertain(Quantities.NUMBER.where(
            factor -> factor >= 0.2 && factor <= 20,
            "must be from 0.2 to 20. It multiplies the training time, so 1.25 is a quarter longer."));

    private FieldFactors() {}

    static Uncertain read(Section job, SiteReading reading) {
        Default usual = job.has("measured")
                ? new Default("1", Origin.DEFAULT, null, "the step time is measured")
                : reading.usual("jobs.field_factor");
        if (ScenarioTree.text(job.node(KEY).orElse(null)).equalsIgnoreCase(FITTED)) {
            Default fitted = reading.usual("jobs.field_factor");
            job.record(KEY, fitted.value(), fitted.origin(), fitted.asOf(), fitted.source());
            return FACTOR.parse(fitted.value());
        }
        if (reading.origins().ofFirstRelease() && !job.has(KEY)) {
            reading.warn(
                    "earlier-release",
                    "An earlier release wrote this plan, and it keeps the assumptions that it was approved on: a field factor of 1,"
                            + " which allows nothing for real runs being slower than benchmarks. For today's, plan its scenario again, or set"
                            + " field_factor: " + FITTED + " on each job that has no measurement.");
            usual = new Default("1", Origin.DEFAULT, null, "as the plan was approved");
        }
        return job.value(KEY, FACTOR, usual);
    }
}
