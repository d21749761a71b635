package dev.podplan.reports.internal.whatif;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.reports.internal.document.Header;

/** The result of sweep. Later releases may add fields. */
public record SweepDocument(
        @JsonUnwrapped Header header, @JsonUnwrapped SweepResult result) {}
