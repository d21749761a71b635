package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.ComparisonResult;
import dev.podplan.engine.internal.result.Distribution;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.simulation.Difference;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.units.Seconds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Sets each case after the first against the first. */
public final class Comparison {
    private Comparison() {}

    /** The notes are warnings about the comparison as a whole, and come first. */
    public static ComparisonResult of(List<Case> cases, List<Warning> notes, Workers workers) {
        return new ComparisonResult(
                cases.stream().map(Case::shown).toList(),
                cases.stream()
                        .filter(one -> one.figures().meetsLimits())
                        .min(Comparator.comparingDouble(one -> one.figures().meanCost()))
                        .map(one -> one.shown().name()),
                Changes.among(cases),
                cases.stream()
                        .skip(1)
                        .map(other -> gap(cases.get(0), other, workers))
                        .toList(),
                warnings(cases, notes));
    }

    private static ComparisonResult.Gap gap(Case from, Case to, Workers workers) {
        Figures before = from.figures();
        Figures after = to.figures();
        boolean paired = from.model().isPresent()
                && to.model().isPresent()
                && from.shown().seed() == to.shown().seed()
                && from.shown().runs() == to.shown().runs();
        Difference difference = paired
                ? Simulator.difference(
                        from.model().orElseThrow(),
                        to.model().orElseThrow(),
                        Draws.fresh(from.shown().seed(), from.shown().runs()),
                        workers)
                : new Difference(
                        unpaired(before.costUsd(), after.costUsd()), unpaired(before.hours(), after.hours()), Map.of());
        Map<CostLine, ComparisonResult.Delta> lines = new EnumMap<>(CostLine.class);
        for (CostLine line : CostLine.values()) {
            Difference.Estimate known = difference.costLines().get(line);
            if (before.costUsd().line(line) != 0 || after.costUsd().line(line) != 0) {
                lines.put(
                        line,
                        known == null
                                ? withoutInterval(after.costUsd().line(line)
                                        - before.costUsd().line(line))
                                : delta(known));
            }
        }
        Difference.Estimate hours = difference.hours();
        double laterStart = Seconds.between(before.start(), after.start()) / Seconds.HOUR;
        return new ComparisonResult.Gap(
                from.shown().name(),
                to.shown().name(),
                paired,
                new ComparisonResult.BillDelta(delta(difference.costUsd()), Collections.unmodifiableMap(lines)),
                delta(hours),
                delta(new Difference.Estimate(hours.mean() + laterStart, hours.stdError())));
    }

    private static Difference.Estimate unpaired(Distribution<?> from, Distribution<?> to) {
        return new Difference.Estimate(to.mean() - from.mean(), Math.hypot(from.stdError(), to.stdError()));
    }

    private static ComparisonResult.Delta delta(Difference.Estimate change) {
        return new ComparisonResult.Delta(
                change.mean(),
                Optional.of(change.stdError()),
                Optional.of(change.mean() - change.margin()),
                Optional.of(change.mean() + change.margin()),
                Optional.of(change.real()));
    }

    private static ComparisonResult.Delta withoutInterval(double mean) {
        return new ComparisonResult.Delta(mean, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    /** One of each kind, since cases mostly share theirs. What is said of a saved result is its own, and always stays. */
    private static List<Warning> warnings(List<Case> cases, List<Warning> notes) {
        Map<Object, List<Warning>> kinds = new LinkedHashMap<>();
        BiConsumer<Object, Warning> add = (kind, warning) ->
                kinds.computeIfAbsent(kind, key -> new ArrayList<>()).add(warning);
        notes.forEach(note -> add.accept(note.code(), note));
        cases.forEach(one ->
                one.warnings().forEach(warning -> add.accept(one.isSaved() ? warning : warning.code(), warning)));
        return kinds.values().stream()
                .map(alike -> alike.size() == 1
                        ? alike.get(0)
                        : new Warning(
                                alike.get(0).code(),
                                alike.get(0).message() + " (And " + (alike.size() - 1) + " more like it.)"))
                .toList();
    }
}
