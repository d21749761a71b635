package dev.podplan.reports.internal.tracking;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.reports.internal.document.Header;
import java.util.Optional;

/**
 * The JSON of {@code track}.
 *
 * @param scenario the approved plan.yaml with the run's progress and measurements; null for a finished run
 */
public record TrackDocument(
        @JsonUnwrapped Header header, @JsonUnwrapped TrackResult result, Optional<String> scenario) {}
