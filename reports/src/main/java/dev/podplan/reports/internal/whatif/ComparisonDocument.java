package dev.podplan.reports.internal.whatif;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.reports.internal.document.Header;

/** The result of compare. Later releases may add fields. */
public record ComparisonDocument(
        @JsonUnwrapped Header header, @JsonUnwrapped ComparisonResult result) {}
