package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.Fee;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Plan;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.Curves;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.search.Rival;
import dev.podplan.engine.internal.search.SearchResult;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.units.Seconds;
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

    /** The plan so many days longer: at the list price if its fee is an estimate, or else at its own daily fee. */
    static Optional<Plan> lengthened(Plan plan, int days) {
        boolean estimated =
                !plan.purchase().quoted() && !(plan.site().purchaseOptions().supply() instanceof Supply.Fixed);
        return plan.purchase()
                .lengthened(days)
                .map(purchase -> estimated
                        ? new Purchase(purchase.segments().stream()
                                .<Segment>flatMap(segment -> repriced(segment, plan.site()).stream())
                                .toList())
                        : purchase)
                .map(plan::with);
    }

    private static LengthCurve around(Evaluation around, Scenario given, Planner planner) {
        Scenario scenario = given.withRuns(Trials.affordable(around, Math.min(given.runs(), MOST_RUNS)));
        int stride =
                (int) Math.max(1, Math.round(STRIDE_SHARE * around.purchase().days()));
        List<Curves.LengthPoint> points = new ArrayList<>();
        for (int step = -MOST_SHORTER; step <= MOST_LONGER; step++) {
            Optional<Plan> plan =
                    step == 0 ? Optional.of(around.plan()) : lengthened(around.plan(), onSale(around, step * stride));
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

    /** The nearest change of length, no smaller than this one, that leaves a length on sale. */
    private static int onSale(Evaluation around, int change) {
        ReservationRules rules = around.plan()
                .site()
                .platform()
                .reservations()
                .get(around.purchase().toBuy().get(0).kind());
        int days = (int) Math.round(around.purchase().days());
        int sold = change;
        while (rules != null
                && days + sold > 1
                && !rules.sells(days + sold, around.purchase().toBuy().get(0).extension())) {
            sold += Integer.signum(change);
        }
        return sold;
    }

    private static List<? extends Segment> repriced(Segment given, Site site) {
        if (!(given instanceof Reservation segment)
                || segment.owned()
                || !site.prices().nodes().containsKey(segment.kind())) {
            return List.of(given);
        }
        int days = (int) Math.round(segment.seconds() / Seconds.DAY);
        return site.platform()
                .rules(segment.kind())
                .estimate(
                        segment.nodes(),
                        segment.start(),
                        days,
                        site.prices().node(segment.kind()),
                        segment.extension());
    }
}
