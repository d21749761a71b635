package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.result.Curves;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.JobOutline;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Block;
import dev.podplan.reports.internal.document.Chart;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** How the cost changes with the two decisions that people argue over: how often to save, and how long to reserve. */
final class CurveBlocks {
    private final PlanResult result;
    private final Figures best;
    private final Curves curves;

    CurveBlocks(PlanResult result) {
        this.result = result;
        this.best = result.chosen();
        this.curves = result.analyses().curves().orElseThrow();
    }

    List<Block> intervals() {
        List<Curves.IntervalPoint> points = curves.saveInterval();
        if (points.isEmpty()) {
            return List.of();
        }
        String text = job().name() + ": " + Wording.saves(job()) + ". "
                + Stream.of(points.get(0), points.get(points.size() - 1))
                        .filter(point -> !isThePlans(point))
                        .map(point -> "Every " + tip(point) + ".")
                        .collect(Collectors.joining(" "));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(text)));
        Chart.Axis dollars = Axes.dollars(
                "Mean cost", Chart.Scale.LINEAR, points.stream().mapToDouble(Curves.IntervalPoint::meanCostUsd));
        blocks.add(intervalChart("Cost against the time between saves", dollars, Curves.IntervalPoint::meanCostUsd));
        // Inside a prepaid plan lost hours cost next to nothing, so the cost alone would hide them.
        if (best.purchase().assured()) {
            Axes.Clock clock = Axes.Clock.covering(best.meanHours());
            blocks.add(intervalChart(
                    "Time to finish against the time between saves",
                    clock.axis("Mean time to finish", Chart.Scale.LINEAR),
                    point -> clock.at(point.meanHours())));
        }
        return blocks;
    }

    private JobOutline.TrainingJob job() {
        return result.deployment().job(curves.saveInterval().get(0).job()).outline();
    }

    private boolean isThePlans(Curves.IntervalPoint point) {
        return point.everySteps() == job().checkpoint().everySteps();
    }

    private Block intervalChart(String title, Chart.Axis y, ToDoubleFunction<Curves.IntervalPoint> height) {
        Function<Curves.IntervalPoint, Chart.Point> mark = point -> new Chart.Point(
                point.everySeconds() / Seconds.MINUTE, height.applyAsDouble(point), "Every " + tip(point));
        return new Block.Figure(new Chart.Plot(
                title,
                new Chart.Axis("Minutes between saves", Chart.Scale.LOG, Format::number),
                y,
                List.of(
                        new Chart.Series(
                                "Other intervals",
                                Chart.Mark.LINE,
                                curves.saveInterval().stream().map(mark).toList()),
                        new Chart.Series(
                                "This plan",
                                Chart.Mark.HIGHLIGHT,
                                curves.saveInterval().stream()
                                        .filter(this::isThePlans)
                                        .map(mark)
                                        .toList())),
                List.of()));
    }

    private static String tip(Curves.IntervalPoint point) {
        return Format.count(point.everySteps(), "step") + " (" + Format.duration(point.everySeconds()) + "): "
                + SensitivityBlocks.effect(point.effect());
    }

    List<Block> lengths() {
        List<Curves.LengthPoint> points = curves.reservedDays();
        if (points.isEmpty()) {
            return List.of();
        }
        int runs = points.get(0).runs();
        boolean chosen = curves.aroundChosen();
        String text = (chosen ? "" : "This plan buys no reservation; these are the lengths around the best one. ")
                + "Work that outlasts a reservation goes on on-demand nodes, if they are to be had."
                + (curves.aroundQuote()
                        ? " Other lengths are priced at the offering's daily fee, and are not quotes."
                        : "")
                + (runs < result.runs()
                        ? " Each length has " + Format.count(runs, "run")
                                + ", so it can differ a little from the figures above."
                        : "");
        List<Curves.LengthPoint> own = points.stream()
                .filter(plan -> chosen && plan.days() == best.purchase().days())
                .toList();
        Chart.Axis days = new Chart.Axis("Reserved days", Chart.Scale.LINEAR, Format::number);
        ToDoubleFunction<Curves.LengthPoint> p90 = plan -> plan.p90CostUsd();
        ToDoubleFunction<Curves.LengthPoint> risk = plan -> 1 - plan.withinReservation();
        Chart costs = new Chart.Plot(
                "Cost against reserved days",
                days,
                Axes.dollars(
                        "Cost",
                        Chart.Scale.LINEAR,
                        points.stream()
                                .flatMapToDouble(plan -> DoubleStream.of(plan.meanCostUsd(), p90.applyAsDouble(plan)))),
                List.of(
                        series("Mean", Chart.Mark.LINE, points, Curves.LengthPoint::meanCostUsd),
                        series("P90", Chart.Mark.LINE, points, p90),
                        series("This plan", Chart.Mark.HIGHLIGHT, own, Curves.LengthPoint::meanCostUsd)),
                chosen ? List.of() : List.of(new Chart.Rule("This plan's mean", false, best.meanCost())));
        Chart risks = new Chart.Plot(
                "Risk against reserved days",
                days,
                Axes.percent("Runs that outlast the reservation"),
                List.of(
                        series("Other lengths", Chart.Mark.LINE, points, risk),
                        series("This plan", Chart.Mark.HIGHLIGHT, own, risk)),
                List.of(new Chart.Rule(
                        "Assured below this", false, 1 - result.limits().confidence())));
        Block.Table table = new Block.Table(
                List.of("Reserved", ">Fee", ">Mean", ">P90", ">Ends inside it"),
                points.stream()
                        .map(plan -> List.of(
                                days(plan) + (own.contains(plan) ? " (this plan)" : ""),
                                Format.about(plan.fee().taxed().usd()),
                                Format.about(plan.meanCostUsd()),
                                Format.about(p90.applyAsDouble(plan)),
                                Format.percent(plan.withinReservation())))
                        .toList());
        return List.of(new Block.Paragraph(text), new Block.Figure(costs), new Block.Figure(risks), table);
    }

    private static Chart.Series series(
            String name, Chart.Mark mark, List<Curves.LengthPoint> plans, ToDoubleFunction<Curves.LengthPoint> height) {
        return new Chart.Series(
                name,
                mark,
                plans.stream()
                        .map(plan -> new Chart.Point(
                                plan.days(),
                                height.applyAsDouble(plan),
                                days(plan) + ": mean " + Format.about(plan.meanCostUsd()) + ", P90 "
                                        + Format.about(plan.p90CostUsd()) + "; "
                                        + Format.percent(1 - plan.withinReservation())
                                        + " of runs outlast it"))
                        .toList());
    }

    private static String days(Curves.LengthPoint plan) {
        return Format.number(plan.days()) + (plan.days() == 1 ? " day" : " days");
    }
}
