package dev.podplan.engine.internal.result;

import java.util.Optional;

/**
 * All that {@code track} answers with.
 *
 * @param scenario the approved plan.yaml, brought up to date; empty for a finished run
 * @param changes the lines that were set in it
 */
public record TrackAnswer(TrackResult result, Optional<String> scenario, Optional<String> changes) {}
