package dev.podplan.reports.internal.throughput;

import dev.podplan.engine.internal.backtest.Fit;
import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.reports.internal.document.Sheet;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Fitted constants in the form that the catalog bundles them. */
public final class FitSheet {
    private static final int DIGITS = 5;

    private FitSheet() {}

    public static Sheet of(Fit fit, LocalDate asOf) {
        List<String> columns = Stream.concat(
                        Stream.of("left_out", "as_of"),
                        Arrays.stream(Constant.values())
                                .map(constant -> constant.name().toLowerCase(Locale.ROOT)))
                .toList();
        List<List<Object>> rows = new ArrayList<>(List.of(row("none", asOf, fit.all())));
        fit.leftOut().forEach((source, constants) -> rows.add(row(source, asOf, constants)));
        return new Sheet("fitted", columns, rows);
    }

    private static List<Object> row(String leftOut, LocalDate asOf, Constants constants) {
        return Stream.<Object>concat(
                        Stream.of(leftOut, asOf.toString()),
                        Arrays.stream(Constant.values())
                                .map(constant -> Format.significant(constants.get(constant), DIGITS)))
                .toList();
    }
}
