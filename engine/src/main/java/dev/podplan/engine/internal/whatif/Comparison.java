package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.simulation.Difference;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Seconds;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Cases side by side, each after the first set against the first.
 *
 * @param gaps one for each case after the first
 */
public record Comparison(List<Case> cases, List<Change> changes, List<Gap> gaps, List<Warning> warnings) {
    /**
     * A case minus the first.
     *
     * @param paired whether both ran on the same draws. If not, the intervals are wider and the lines have none
     * @param finishHours how much later it ends by the calendar, which counts a later start too
     */
    public record Gap(Case to, boolean paired, Difference difference, Difference.Estimate finishHours) {}

    public static Comparison of(List<Case> cases, List<Warning> warnings, Workers workers) {
        return new Comparison(
                cases,
                Change.among(cases),
                cases.stream()
                        .skip(1)
                        .map(other -> gap(cases.get(0), other, workers))
                        .toList(),
                Stream.concat(warnings.stream(), cases.stream().flatMap(one -> one.warnings().stream()))
                        .toList());
    }

    public Case first() {
        return cases.get(0);
    }

    /** The cheapest case that meets its limits. */
    public Optional<Case> cheapest() {
        return cases.stream()
                .filter(one -> one.figures().meetsLimits())
                .min(Comparator.comparingDouble(one -> one.figures().costUsd().mean()));
    }

    private static Gap gap(Case from, Case to, Workers workers) {
        boolean paired = from.model().isPresent()
                && to.model().isPresent()
                && from.seed() == to.seed()
                && from.runs() == to.runs();
        Difference difference = paired
                ? Simulator.difference(
                        from.model().orElseThrow(),
                        to.model().orElseThrow(),
                        Draws.fresh(from.seed(), from.runs()),
                        workers)
                : unpaired(from.figures(), to.figures());
        double laterStart = Seconds.between(from.figures().start(), to.figures().start()) / Seconds.HOUR;
        return new Gap(
                to,
                paired,
                difference,
                new Difference.Estimate(
                        difference.hours().mean() + laterStart,
                        difference.hours().stdError()));
    }

    private static Difference unpaired(Figures from, Figures to) {
        Map<CostLine, Difference.Estimate> lines = new EnumMap<>(CostLine.class);
        for (CostLine line : CostLine.values()) {
            lines.put(line, new Difference.Estimate(to.cost(line) - from.cost(line), Double.NaN));
        }
        return new Difference(unpaired(from.costUsd(), to.costUsd()), unpaired(from.hours(), to.hours()), lines);
    }

    private static Difference.Estimate unpaired(Figures.Summary from, Figures.Summary to) {
        return new Difference.Estimate(to.mean() - from.mean(), Math.hypot(from.stdError(), to.stdError()));
    }
}
