package dev.podplan.api;

import dev.podplan.engine.internal.result.SweepResult;
import dev.podplan.reports.internal.whatif.SweepOrder;
import dev.podplan.reports.internal.whatif.SweepReport;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One scenario at every combination of the values of one or two keys. A point goes by the value of each key. */
public final class Sweep extends Answer {
    private final SweepResult result;

    Sweep(SweepResult result, List<Path> inputs) {
        super(new SweepReport(result, SweepOrder.GIVEN), () -> new SweepReport(result, SweepOrder.GIVEN), inputs);
        this.result = result;
    }

    /** The cheapest point that meets the limits, if any does. */
    public Optional<Map<String, String>> cheapest() {
        return result.cheapest();
    }

    /** Of each point that can run, with the last key varying fastest. */
    public Map<Map<String, String>, Spread> costUsd() {
        Map<Map<String, String>, Spread> costs = new LinkedHashMap<>();
        result.points()
                .forEach(point ->
                        point.figures().ifPresent(figures -> costs.put(point.values(), Spread.of(figures.costUsd()))));
        return Collections.unmodifiableMap(costs);
    }
}
