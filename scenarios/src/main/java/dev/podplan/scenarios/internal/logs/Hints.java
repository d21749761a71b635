package dev.podplan.scenarios.internal.logs;

import java.util.List;
import java.util.Optional;

/**
 * What the user knows about a log that the log may not say.
 *
 * @param columns of a sacct listing without a header
 */
public record Hints(
        Optional<Integer> nodes,
        int gpusPerNode,
        Optional<Integer> sequenceLength,
        Optional<Integer> globalBatch,
        List<String> columns) {
    public static final Hints NONE = new Hints(Optional.empty(), 8, Optional.empty(), Optional.empty(), List.of());
}
