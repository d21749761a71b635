package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.result.Effect;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Which assumptions move the cost and the finish, on the terminal and the page. */
final class SensitivityBlocks {
    private static final int BARS = 8;

    private final Sensitivity sensitivity;

    SensitivityBlocks(PlanResult result) {
        this.sensitivity = result.analyses().sensitivity().orElseThrow();
    }

    List<Block> summary() {
        return List.of(
                table(sensitivity.foremost(BARS)),
                new Block.Paragraph(method() + " Without failures: " + withoutFailures()));
    }

    List<Block> page() {
        if (sensitivity.swings().isEmpty()) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>(
                List.of(new Block.Paragraph(method() + defaults() + " Without failures: " + withoutFailures())));
        Chart.Axis dollars = Axes.dollars("Change in the mean cost", Chart.Scale.FROM_ZERO, DoubleStream.empty());
        chart("What moves the cost", dollars, Sensitivity.Swing::costUsd, Effect::costUsd, 0.5)
                .ifPresent(blocks::add);
        Axes.Clock clock = Axes.Clock.covering(sensitivity.swings().stream()
                .mapToDouble(Sensitivity.Swing::hours)
                .max()
                .orElse(0));
        chart(
                        "What moves the finish",
                        clock.axis("Change in the mean finish", Chart.Scale.FROM_ZERO),
                        Sensitivity.Swing::hours,
                        effect -> clock.at(effect.hours()),
                        1 / 120.0)
                .ifPresent(blocks::add);
        blocks.add(table(sensitivity.swings()));
        return blocks;
    }

    private String withoutFailures() {
        Sensitivity.WithoutFailures calm = sensitivity.withoutFailures();
        Effect effect = calm.effect();
        if (Math.abs(effect.costUsd()) < 0.5 && Math.abs(effect.hours() * Seconds.HOUR) < 1) {
            return "The same cost and finish.";
        }
        return Format.about(calm.meanCostUsd()) + " and " + Format.hours(calm.meanHours()) + "; failures add "
                + Format.about(-effect.costUsd()) + " and " + Format.hours(-effect.hours()) + ".";
    }

    private String method() {
        return "Each assumption is held at its P10 and its P90 and set against its median, with the plan unchanged and the same "
                + Format.count(sensitivity.runs(), "run")
                + ". One marked * has no range, so its ends are a what-if: 10% either way for a step time or a price,"
                + " and half or double for the rest.";
    }

    private String defaults() {
        List<String> keys = sensitivity.foremost(BARS).stream()
                .filter(swing -> swing.origin() == Origin.DEFAULT)
                .map(Sensitivity.Swing::key)
                .toList();
        return keys.isEmpty() ? "" : " Of those that matter most, you never set " + String.join(", ", keys) + ".";
    }

    private static Block.Table table(List<Sensitivity.Swing> swings) {
        return new Block.Table(
                List.of("Assumption", "Origin", "Held at", ">Cost", ">Finish"),
                swings.stream()
                        .map(swing -> List.of(
                                label(swing),
                                Format.word(swing.origin()),
                                ends(swing, Sensitivity.End::value),
                                ends(swing, end -> Axes.moreDollars(end.effect().costUsd())),
                                ends(swing, end -> Axes.moreHours(end.effect().hours()))))
                        .toList());
    }

    private static String ends(Sensitivity.Swing swing, Function<Sensitivity.End, String> text) {
        String low = text.apply(swing.low());
        String high = text.apply(swing.high());
        return low.equals(high) ? low : low + " / " + high;
    }

    private static String label(Sensitivity.Swing swing) {
        return swing.label() + (swing.basis() == Sensitivity.Basis.WHAT_IF ? "*" : "");
    }

    static String effect(Effect effect) {
        String cost = Math.abs(effect.costUsd()) < 0.5
                ? "the same cost"
                : Format.about(Math.abs(effect.costUsd())) + (effect.costUsd() > 0 ? " more" : " less");
        return Math.abs(effect.hours()) < 1 / 120.0
                ? cost
                : cost + ", " + Format.hours(Math.abs(effect.hours())) + (effect.hours() > 0 ? " later" : " sooner");
    }

    private Optional<Block> chart(
            String title,
            Chart.Axis axis,
            ToDoubleFunction<Sensitivity.Swing> size,
            ToDoubleFunction<Effect> value,
            double least) {
        List<Chart.Bar> bars = sensitivity.swings().stream()
                .filter(swing -> size.applyAsDouble(swing) >= least)
                .sorted(Comparator.comparingDouble(size).reversed())
                .limit(BARS)
                .map(swing -> new Chart.Bar(
                        label(swing),
                        List.of(
                                span("Held low", swing, swing.low(), value),
                                span("Held high", swing, swing.high(), value)),
                        Format.word(swing.origin())))
                .toList();
        return bars.isEmpty()
                ? Optional.empty()
                : Optional.of(new Block.Figure(new Chart.Bars(title, axis, bars, List.of())));
    }

    private static Chart.Span span(
            String kind, Sensitivity.Swing swing, Sensitivity.End end, ToDoubleFunction<Effect> value) {
        return new Chart.Span(
                kind,
                0,
                value.applyAsDouble(end.effect()),
                swing.label() + " at " + end.value() + ": " + effect(end.effect()));
    }
}
