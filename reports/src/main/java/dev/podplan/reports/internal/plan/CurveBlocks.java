package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.analysis.IntervalCurve;
import dev.podplan.engine.internal.analysis.LengthCurve;
import dev.podplan.engine.internal.analysis.Study;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import dev.podplan.reports.internal.document.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** How the cost changes with the two decisions that people argue over: how often to save, and how long to reserve. */
final class CurveBlocks {
    private final Study study;
    private final Evaluation best;
    private final Limits limits;

    CurveBlocks(Study study) {
        this.study = study;
        this.best = study.result().best();
        this.limits = study.result().scenario().limits();
    }

    List<Block> intervals() {
        return study.intervalCurve().map(this::intervals).orElse(List.of());
    }

    List<Block> lengths() {
        return study.lengthCurve().map(this::lengths).orElse(List.of());
    }

    JsonObject json() {
        return new JsonObject()
                .put(
                        "save_interval",
                        study.intervalCurve().stream()
                                .flatMap(curve -> curve.points().stream()
                                        .map(point -> new JsonObject()
                                                .put("job", curve.job().job().name())
                                                .put("every_steps", point.steps())
                                                .put("every_seconds", point.seconds())
                                                .put("mean_cost_usd", cost(point))
                                                .put(
                                                        "mean_hours",
                                                        best.hours()
                                                                + point.effect().hours())))
                                .toList())
                .put(
                        "reserved_days",
                        study.lengthCurve().stream()
                                .flatMap(curve -> curve.points().stream())
                                .map(plan -> new JsonObject()
                                        .put("days", plan.purchase().days())
                                        .put(
                                                "upfront_usd",
                                                plan.purchase().upfront().usd())
                                        .put("mean_cost_usd", plan.cost())
                                        .put(
                                                "p90_cost_usd",
                                                plan.outcome().costUsd().p90())
                                        .put(
                                                "within_reservation",
                                                plan.outcome().withinReservation())
                                        .put("runs", plan.outcome().runs()))
                                .toList());
    }

    private double cost(IntervalCurve.Point point) {
        return best.cost() + point.effect().costUsd();
    }

    private List<Block> intervals(IntervalCurve curve) {
        List<IntervalCurve.Point> points = curve.points();
        String text = curve.job().job().name() + ": " + new Wording(study.result()).saves(curve.job()) + ". "
                + Stream.of(points.get(0), points.get(points.size() - 1))
                        .filter(point -> point.steps() != curve.job().saves().every())
                        .map(point -> "Every " + tip(point) + ".")
                        .collect(Collectors.joining(" "));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(text)));
        Chart.Axis dollars =
                Axes.dollars("Mean cost", Chart.Scale.LINEAR, points.stream().mapToDouble(this::cost));
        blocks.add(intervalChart("Cost against the time between saves", curve, dollars, this::cost));
        // Inside a prepaid plan lost hours cost next to nothing, so the cost alone would hide them.
        if (best.assured()) {
            Axes.Clock clock = Axes.Clock.covering(best.hours());
            blocks.add(intervalChart(
                    "Time to finish against the time between saves",
                    curve,
                    clock.axis("Mean time to finish", Chart.Scale.LINEAR),
                    point -> clock.at(best.hours() + point.effect().hours())));
        }
        return blocks;
    }

    private Block intervalChart(
            String title, IntervalCurve curve, Chart.Axis y, ToDoubleFunction<IntervalCurve.Point> height) {
        Function<IntervalCurve.Point, Chart.Point> mark = point ->
                new Chart.Point(point.seconds() / Seconds.MINUTE, height.applyAsDouble(point), "Every " + tip(point));
        return new Block.Figure(new Chart.Plot(
                title,
                new Chart.Axis("Minutes between saves", Chart.Scale.LOG, Format::number),
                y,
                List.of(
                        new Chart.Series(
                                "Other intervals",
                                Chart.Mark.LINE,
                                curve.points().stream().map(mark).toList()),
                        new Chart.Series(
                                "This plan",
                                Chart.Mark.HIGHLIGHT,
                                curve.points().stream()
                                        .filter(point -> point.steps()
                                                == curve.job().saves().every())
                                        .map(mark)
                                        .toList())),
                List.of()));
    }

    private static String tip(IntervalCurve.Point point) {
        return Format.count(point.steps(), "step") + " (" + Format.duration(point.seconds()) + "): "
                + SensitivityBlocks.effect(point.effect());
    }

    private List<Block> lengths(LengthCurve curve) {
        List<Evaluation> points = curve.points();
        int runs = points.get(0).outcome().runs();
        boolean chosen = curve.around().equals(best);
        String text = (chosen ? "" : "This plan buys no reservation; these are the lengths around the best one. ")
                + "Work that outlasts a reservation goes on on-demand nodes, if they are to be had."
                + (curve.around().purchase().quoted()
                        ? " Other lengths are priced at the offering's daily fee, and are not quotes."
                        : "")
                + (runs < best.outcome().runs()
                        ? " Each length has " + Format.count(runs, "run")
                                + ", so it can differ a little from the figures above."
                        : "");
        List<Evaluation> own = points.stream()
                .filter(plan ->
                        chosen && plan.purchase().days() == best.purchase().days())
                .toList();
        Chart.Axis days = new Chart.Axis("Reserved days", Chart.Scale.LINEAR, Format::number);
        ToDoubleFunction<Evaluation> p90 = plan -> plan.outcome().costUsd().p90();
        ToDoubleFunction<Evaluation> risk = plan -> 1 - plan.outcome().withinReservation();
        Chart costs = new Chart.Plot(
                "Cost against reserved days",
                days,
                Axes.dollars(
                        "Cost",
                        Chart.Scale.LINEAR,
                        points.stream().flatMapToDouble(plan -> DoubleStream.of(plan.cost(), p90.applyAsDouble(plan)))),
                List.of(
                        series("Mean", Chart.Mark.LINE, points, Evaluation::cost),
                        series("P90", Chart.Mark.LINE, points, p90),
                        series("This plan", Chart.Mark.HIGHLIGHT, own, Evaluation::cost)),
                chosen ? List.of() : List.of(new Chart.Rule("This plan's mean", false, best.cost())));
        Chart risks = new Chart.Plot(
                "Risk against reserved days",
                days,
                Axes.percent("Runs that outlast the reservation"),
                List.of(
                        series("Other lengths", Chart.Mark.LINE, points, risk),
                        series("This plan", Chart.Mark.HIGHLIGHT, own, risk)),
                List.of(new Chart.Rule("Assured below this", false, 1 - limits.confidence())));
        Block.Table table = new Block.Table(
                List.of("Reserved", ">Fee", ">Mean", ">P90", ">Ends inside it"),
                points.stream()
                        .map(plan -> List.of(
                                days(plan) + (own.contains(plan) ? " (this plan)" : ""),
                                Format.dollars(plan.purchase().upfront().usd()),
                                Format.dollars(plan.cost()),
                                Format.dollars(p90.applyAsDouble(plan)),
                                Format.percent(plan.outcome().withinReservation())))
                        .toList());
        return List.of(new Block.Paragraph(text), new Block.Figure(costs), new Block.Figure(risks), table);
    }

    private static Chart.Series series(
            String name, Chart.Mark mark, List<Evaluation> plans, ToDoubleFunction<Evaluation> height) {
        return new Chart.Series(
                name,
                mark,
                plans.stream()
                        .map(plan -> new Chart.Point(
                                plan.purchase().days(),
                                height.applyAsDouble(plan),
                                days(plan) + ": mean " + Format.dollars(plan.cost()) + ", P90 "
                                        + Format.dollars(
                                                plan.outcome().costUsd().p90()) + "; "
                                        + Format.percent(1 - plan.outcome().withinReservation())
                                        + " of runs outlast it"))
                        .toList());
    }

    private static String days(Evaluation plan) {
        return Format.number(plan.purchase().days()) + (plan.purchase().days() == 1 ? " day" : " days");
    }
}
