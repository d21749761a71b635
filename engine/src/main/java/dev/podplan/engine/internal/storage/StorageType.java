package dev.podplan.engine.internal.storage;

import dev.podplan.engine.internal.units.Bandwidth;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A kind of shared storage.
 *
 * @param lustre empty for all but FSx for Lustre
 * @param tiers MB/s per TiB of capacity; empty where storage grows with its content and is billed for that
 * @param writeShare write speed as a share of the tier's
 * @param stepGib sizes are {@code smallestGib} and the multiples of this; each such step is one server
 * @param efaStepGib the same by tier where clients connect over EFA; empty where they cannot
 * @param perServer what one client gets from one server without EFA
 */
public record StorageType(
        String name,
        String label,
        Optional<Lustre> lustre,
        List<Integer> tiers,
        double writeShare,
        int smallestGib,
        int stepGib,
        Map<Integer, Integer> efaStepGib,
        int quotaGib,
        Bandwidth perClient,
        Bandwidth perClientEfa,
        Bandwidth perServer) {

    /** The deployment types of FSx for Lustre, by the names that its API gives them. */
    public enum Lustre {
        PERSISTENT_2,
        SCRATCH_2
    }

    public boolean provisioned() {
        return !tiers.isEmpty();
    }

    /** The smallest size on sale that is at least this large. */
    public int sizeFor(double gib, int tier, boolean efa) {
        if (!efa && gib <= smallestGib) {
            return smallestGib;
        }
        int step = efa ? efaStepGib.getOrDefault(tier, stepGib) : stepGib;
        return (int) Math.min(Integer.MAX_VALUE, Math.max(1, Math.ceil(gib / step)) * step);
    }
}
