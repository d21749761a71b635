package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Lengths;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.result.Curves;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A reservation made shorter and longer, all on the same draws, which are the first of the result's own.
 *
 * @param around the chosen plan, or the best reservation that lost where the choice is to reserve nothing
 * @param points ascending by days; none is a quote except {@code around} itself
 */
record LengthCurve(Evaluation around, List<Curves.LengthPoint> points) {
    private static final int MOST_RUNS = 10_000;
    private static final int MOST_SHORTER = 5;
    private static final int MOST_LONGER = 8;
    private static final double STRIDE_SHARE = 0.06;
    private static final double SURE = 0.999;

    static Optional<LengthCurve> of(SearchResult result, Planner planner) {
        return Stream.concat(
                        Stream.of(result.best()),
                        result.rivals().stream()
                                .filter(way -> way.role().isWayToBuy())
                                .map(Rival::evaluation))
                .filter(plan -> !plan.purchase().toBuy().isEmpty())
                .findFirst()
                .map(around -> around(around, result.scenario(), planner))
                .filter(curve -> curve.points().size() > 1);
    }

    private static LengthCurve around(Evaluation around, Scenario given, Planner planner) {
        Scenario scenario = given.withRuns(Trials.affordable(around, Math.min(given.runs(), MOST_RUNS)));
        int stride =
                (int) Math.max(1, Math.round(STRIDE_SHARE * around.purchase().days()));
        List<Curves.LengthPoint> points = new ArrayList<>();
        for (int step = -MOST_SHORTER; step <= MOST_LONGER; step++) {
            Optional<Plan> plan =
                    step == 0 ? Optional.of(around.plan()) : Lengths.changed(around.plan(), step * stride);
            plan.filter(next -> points.stream()
                            .noneMatch(point -> point.days() == next.purchase().days()))
                    .ifPresent(next -> points.add(point(scenario, planner.evaluate(scenario, next))));
            if (step > 0
                    && points.stream()
                                    .filter(point -> point.withinReservation() >= SURE)
                                    .count()
                            > 1) {
                break;
            }
        }
        return new LengthCurve(around, List.copyOf(points));
    }

    private static Curves.LengthPoint point(Scenario scenario, Evaluation plan) {
        Fee fee = PlanFigures.fee(scenario, plan);
        Outcome outcome = plan.outcome();
        return new Curves.LengthPoint(
                plan.purchase().days(),
                fee.list().usd(),
                plan.cost(),
                outcome.costUsd().p90(),
                outcome.withinReservation(),
                outcome.runs(),
                fee);
    }
}
