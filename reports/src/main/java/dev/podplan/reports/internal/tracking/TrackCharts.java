package dev.podplan.reports.internal.tracking;

import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.reports.internal.document.Axes;
import dev.podplan.reports.internal.document.Chart;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The work left and the money spent, each against the approved plan. Time counts from when its cluster is set up. */
record TrackCharts(TrackResult result) {

    Chart burnDown() {
        List<TrackResult.Planned> planned = result.burnDown().planned();
        List<Chart.Point> band = new ArrayList<>();
        planned.forEach(at -> band.add(left(at.at(), at.slow())));
        planned.forEach(at -> band.add(planned.size(), left(at.at(), at.fast())));
        List<Chart.Series> series = new ArrayList<>(List.of(new Chart.Series(
                "Planned, typical run",
                Chart.Mark.LINE,
                planned.stream().map(at -> left(at.at(), at.typical())).toList())));
        result.burnDown().workLeft().ifPresent(left -> {
            Chart.Point now = left(result.asOf(), left);
            Instant begun = Collections.min(List.of(result.burnDown().start(), result.asOf()));
            series.add(new Chart.Series(
                    "So far",
                    Chart.Mark.LINE,
                    List.of(left(begun, planned.get(0).typical()), now)));
            if (!result.finished()) {
                series.add(new Chart.Series(
                        "Forecast",
                        Chart.Mark.LINE,
                        List.of(now, left(result.finish().p50(), 0))));
            }
        });
        series.add(new Chart.Series("Planned, P10 to P90", Chart.Mark.BAND, band));
        List<Chart.Rule> rules = new ArrayList<>(List.of(new Chart.Rule("Now", true, days(result.asOf()))));
        result.burnDown()
                .reservedUntil()
                .ifPresent(end -> rules.add(new Chart.Rule("Reservation ends", true, days(end))));
        result.approved()
                .limits()
                .deadline()
                // A far deadline would squeeze the run into a corner.
                .filter(deadline -> days(deadline) < 2 * days(result.finish().p90()))
                .ifPresent(deadline -> rules.add(new Chart.Rule("Deadline", true, days(deadline))));
        return new Chart.Plot("Training left, against the plan", time(), Axes.percent("Training left"), series, rules);
    }

    Chart spending() {
        Instant first = result.burnDown().planned().get(0).at();
        List<Chart.Series> series = new ArrayList<>(List.of(
                new Chart.Series(
                        "Planned, typical run",
                        Chart.Mark.LINE,
                        result.burnDown().planned().stream()
                                .map(at -> paid(at.at(), at.usd()))
                                .toList()),
                new Chart.Series(
                        "Billed",
                        Chart.Mark.LINE,
                        result.burnDown().spending().stream()
                                .map(day -> paid(Collections.max(List.of(first, day.at())), day.usd()))
                                .toList())));
        if (!result.finished()) {
            series.add(new Chart.Series(
                    "Forecast",
                    Chart.Mark.LINE,
                    List.of(
                            paid(result.asOf(), result.spentUsd() + result.unbilledUsd()),
                            paid(result.finish().p50(), result.forecastUsd().p50()))));
        }
        List<Chart.Rule> rules = new ArrayList<>(
                List.of(new Chart.Rule("Approved", false, result.approved().approveUsd())));
        result.approved().limits().budgetUsd().ifPresent(budget -> rules.add(new Chart.Rule("Budget", false, budget)));
        return new Chart.Plot(
                "Money spent, against the plan", time(), Axes.dollars("Spent", Chart.Scale.FROM_ZERO), series, rules);
    }

    private Chart.Axis time() {
        return new Chart.Axis(
                "Days from " + Format.local(origin(), result.terms().timezone()),
                Chart.Scale.LINEAR,
                days -> Format.significant(days, 4));
    }

    private Instant origin() {
        return result.burnDown().planned().get(0).at();
    }

    private Chart.Point left(Instant at, double share) {
        return new Chart.Point(days(at), share, tip(at) + Format.percent(share) + " left");
    }

    private Chart.Point paid(Instant at, double usd) {
        return new Chart.Point(days(at), usd, tip(at) + Format.about(usd));
    }

    private String tip(Instant at) {
        return Format.local(at, result.terms().timezone()) + ": ";
    }

    private double days(Instant at) {
        return Seconds.between(origin(), at) / Seconds.DAY;
    }
}
