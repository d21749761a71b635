package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.result.BacktestResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Sheet;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Fitted constants in the form that the catalog bundles them. */
final class FitSheet {
    private static final int DIGITS = 5;

    private FitSheet() {}

    static Sheet of(List<BacktestResult.Fitted> fits, LocalDate asOf) {
        List<String> columns = Stream.concat(
                        Stream.of("left_out", "as_of"),
                        Arrays.stream(Constant.values())
                                .map(constant -> constant.name().toLowerCase(Locale.ROOT)))
                .toList();
        return Sheet.of("fitted", columns, fits, fit -> row(fit, asOf));
    }

    private static List<Object> row(BacktestResult.Fitted fit, LocalDate asOf) {
        return Stream.<Object>concat(
                        Stream.of(fit.leftOut().orElse("none"), asOf.toString()),
                        Arrays.stream(Constant.values())
                                .map(constant -> Format.significant(
                                        Objects.requireNonNull(fit.constants().get(constant)), DIGITS)))
                .toList();
    }
}
