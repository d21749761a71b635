package dev.podplan.api.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code track} is given beside the approved result.
 *
 * @param files training logs, sacct listings and bills
 * @param asOf as the user wrote it, since a time without a zone is in the plan's
 * @param job the one that the logs and {@code steps} are about
 * @param stepsOf the steps of jobs by their names
 * @param runs of the forecast, in place of the approved plan's number
 */
public record Tracked(
        List<Path> files,
        Optional<String> asOf,
        Optional<String> job,
        Optional<Long> steps,
        Map<String, Long> stepsOf,
        List<String> done,
        Optional<String> runs) {}
