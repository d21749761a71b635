package dev.podplan.reports.internal.throughput;

import java.util.Optional;

/** Values for a sheet. */
final class Cells {
    private Cells() {}

    /** An empty {@code Optional} is an empty cell. */
    static Object of(Object value) {
        return value instanceof Optional<?> optional
                ? optional.map(Object.class::cast).orElse("")
                : value;
    }
}
