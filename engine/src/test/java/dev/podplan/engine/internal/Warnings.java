package dev.podplan.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.podplan.engine.internal.evidence.Warning;
import java.util.List;

/** The one way in which tests assert on a warning. */
public final class Warnings {
    private Warnings() {}

    /** One of the warnings has this code, and its message holds this fact. */
    public static void assertWarns(List<Warning> warnings, String code, String fact) {
        assertThat(warnings)
                .as(code + ": " + fact)
                .anyMatch(warning ->
                        warning.code().equals(code) && warning.message().contains(fact));
    }
}
