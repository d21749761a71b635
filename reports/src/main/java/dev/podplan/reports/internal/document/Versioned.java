package dev.podplan.reports.internal.document;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/** A result's own fields, after the version of the format. */
public record Versioned(int version, @JsonUnwrapped Record result) {
    public static Versioned of(Record result) {
        return new Versioned(Version.FORMAT, result);
    }
}
