package dev.podplan.engine.internal.throughput;

import java.util.LinkedHashMap;
import java.util.Map;

/** How a job is spread over its GPUs. */
public record Layout(int tp, int pp, int vp, int cp, int ep, int microBatch) {
    /** The keys under {@code layout} that fix exactly this layout; values are numbers or words. */
    public Map<String, Object> settings() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("tp", tp);
        keys.put("pp", pp);
        keys.put("vp", vp);
        keys.put("cp", cp);
        keys.put("ep", ep);
        keys.put("micro_batch", microBatch);
        return keys;
    }

    /** A few words for a report. */
    public String describe() {
        return "tp " + tp + ", pp " + pp + ", micro-batch " + microBatch;
    }

    /** GPUs that hold one copy of the model between them. */
    public int gpusPerReplica() {
        return tp * pp * cp;
    }
}
