package dev.podplan.engine.internal.scenario;

import java.util.List;
import java.util.Optional;

/** Something that the search left out, such as {@code 4 nodes}, and why. */
public record Exclusion(String what, String key, String reason, boolean forMemory) {
    public Exclusion(String what, String key, String reason) {
        this(what, key, reason, false);
    }

    /** The largest size that lacked memory, which says more than one that the batch does not divide over. */
    public static Optional<Exclusion> lastForMemory(List<Exclusion> all) {
        return all.stream().filter(Exclusion::forMemory).reduce((earlier, later) -> later);
    }
}
