package dev.podplan.engine.internal.throughput;

import dev.podplan.engine.internal.units.DataSize;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The bytes on the fullest GPU at its peak.
 *
 * @param gathered weights and gradients that sharding makes whole for a while
 * @param activations kept for the backward pass, with the working set of one layer or the logits
 * @param overhead workspaces and the allocator's fragmentation
 * @param host offloaded to host memory, and no part of the peak
 */
public record Memory(
        double weights,
        double gradients,
        double optimizer,
        double gathered,
        double activations,
        double overhead,
        double host) {
    public DataSize peak() {
        return new DataSize(weights + gradients + optimizer + gathered + activations + overhead);
    }

    public boolean fits(Machine machine) {
        return peak().bytes() <= machine.usableMemory().bytes() && host <= machine.hostBytesPerGpu();
    }

    /** The parts of the peak by the names that results give them. */
    public Map<String, Double> parts() {
        Map<String, Double> parts = new LinkedHashMap<>();
        parts.put("weights", weights);
        parts.put("gradients", gradients);
        parts.put("optimizer", optimizer);
        parts.put("gathered", gathered);
        parts.put("activations", activations);
        parts.put("overhead", overhead);
        return parts;
    }
}
