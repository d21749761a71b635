package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;

/** How a job runs on some number of nodes, or why it cannot. */
public sealed interface Speed {
    /**
     * A job that runs.
     *
     * @param layout empty without a model, as is {@code peakMemory} (per GPU)
     * @param basis what the step time rests on, in a few words
     */
    record Runs(
            Uncertain stepSeconds,
            Origin origin,
            String basis,
            Optional<Layout> layout,
            Optional<DataSize> peakMemory,
            List<Warning> warnings)
            implements Speed {}

    /** A job that cannot run; {@code forMemory} where it would but for that. */
    record Excluded(String reason, boolean forMemory) implements Speed {
        public Excluded(String reason) {
            this(reason, false);
        }
    }
}
