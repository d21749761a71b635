package dev.podplan.api;

import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.reports.internal.whatif.ComparisonReport;
import java.nio.file.Path;
import java.util.List;

/** Scenarios and saved results side by side, on the same random draws. Each list is in the order that they were given. */
public final class Comparison extends Answer {
    private final List<Figures> cases;

    Comparison(ComparisonResult result, List<Path> inputs) {
        super(new ComparisonReport(result), () -> new ComparisonReport(result), inputs);
        this.cases =
                result.cases().stream().map(ComparisonResult.Compared::figures).toList();
    }

    public List<Spread> costUsd() {
        return cases.stream().map(one -> Spread.of(one.costUsd())).toList();
    }

    public List<Spread> hours() {
        return cases.stream().map(one -> Spread.of(one.hours())).toList();
    }

    public List<Boolean> meetsLimits() {
        return cases.stream().map(Figures::meetsLimits).toList();
    }
}
