package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.analysis.PlanFigures;
import dev.podplan.engine.internal.calibration.Exposure;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Joins what has happened to what is still to come, and gives the verdict. */
public final class Forecast {
    /** A run is behind once it has lost this share of the time that the plan had for the same work. */
    private static final double LATE_SHARE = 0.05;

    /** Less than the first is never late, and more than the second always is. */
    private static final double LEAST_LATE = 30 * Seconds.MINUTE;

    private static final double MOST_LATE = Seconds.DAY;

    /** Warnings about the rest of the run that its tracker needs too. The others were given with the plan. */
    private static final Set<String> PASSED_ON = Set.of("informed-by-measurement");

    private final Standing now;
    private final Baseline plan;
    private final Limits limits;
    private final Optional<Update> update;
    private final Optional<Rest> rest;

    private Forecast(Standing now, Optional<Scenario> updated, Planner planner) {
        this.now = now;
        this.plan = now.plan;
        this.limits = plan.scenario().limits();
        this.update = now.update();
        this.rest = updated.map(scenario -> Rest.of(scenario, ahead -> isLate(ahead.finish(0.5)), planner));
    }

    /** The scenario is the approved one with the {@link Standing#update}; there is none for a finished run. */
    public static TrackResult of(Standing now, Optional<Scenario> updated, List<Warning> notes, Planner planner) {
        return new Forecast(now, updated, planner).result(notes);
    }

    /** Without the noise that is left where equal sums are subtracted. */
    static double clean(double value) {
        return Math.abs(value) < 1e-6 ? 0 : value;
    }

    private TrackResult result(List<Warning> notes) {
        Figures saved = plan.saved();
        TrackResult.Range cost = cost();
        Instant ended = now.known
                ? now.asOf
                : Collections.min(List.of(now.asOf, saved.finish().p50()));
        Figures.Finish finish = rest.map(
                        ahead -> new Figures.Finish(ahead.finish(0.1), ahead.finish(0.5), ahead.finish(0.9)))
                .orElse(new Figures.Finish(ended, ended, ended));
        List<Limit> missed = missed(cost, ended);
        double over = clean(cost.mean() - saved.meanCost());
        List<TrackResult.Line> lines = now.spending.lines();
        Optional<Outcome> outcome = rest.map(ahead -> ahead.plan().outcome());
        boolean pastDeadline = update.filter(Update::pastDeadline).isPresent();
        return new TrackResult(
                plan.scenario().name(),
                now.asOf,
                status(missed, cost, finish),
                rest.isEmpty() && now.known,
                Optional.of(clean(now.delay.seconds() / Seconds.DAY)).filter(days -> now.known),
                jobs(),
                now.seen.bill().isPresent(),
                lines.stream().mapToDouble(TrackResult.Line::actualUsd).sum(),
                lines.stream().mapToDouble(TrackResult.Line::unbilledUsd).sum(),
                lines.stream().mapToDouble(TrackResult.Line::plannedUsd).sum(),
                lines,
                cost,
                over,
                Causes.of(now, rest, over, Seconds.between(saved.finish().p50(), finish.p50())),
                finish,
                limits.deadline()
                        .map(deadline -> outcome.filter(runs -> !pastDeadline)
                                .map(Outcome::onTime)
                                .orElse(missed.contains(Limit.DEADLINE) ? 0.0 : 1.0)),
                limits.budget()
                        .map(budget ->
                                outcome.map(Outcome::withinBudget).orElse(missed.contains(Limit.BUDGET) ? 0.0 : 1.0)),
                missed.isEmpty(),
                missed,
                rest.map(ahead -> PlanFigures.of(ahead.scenario(), ahead.plan()).conditions())
                        .orElse(List.of()),
                rest.map(ahead -> Decisions.of(now, ahead)).orElse(List.of()),
                new TrackResult.Approved(
                        new TrackResult.Range(
                                saved.meanCost(),
                                saved.costUsd().p10(),
                                saved.costUsd().p50(),
                                saved.costUsd().p90()),
                        plan.approveUsd(),
                        saved.finish(),
                        PlanFigures.terms(plan.scenario()).limits(),
                        saved.plan().instance()),
                measured(),
                now.bill.leftOut(),
                Stream.of(
                                now.warnings().stream(),
                                notes.stream(),
                                rest.stream()
                                        .flatMap(ahead -> ahead.plan().plan().site().warnings().stream())
                                        .filter(warning -> PASSED_ON.contains(warning.code())))
                        .flatMap(some -> some)
                        .distinct()
                        .toList(),
                PlanFigures.terms(plan.scenario()),
                new TrackResult.BurnDown(
                        plan.moment(plan.begins()),
                        plan.band(),
                        Optional.of(plan.workLeft(now.position::stepsMade)).filter(left -> now.known),
                        now.spending.byDay(),
                        plan.plan().purchase().end()));
    }

    private TrackResult.Range cost() {
        return rest.map(ahead -> ahead.plan().outcome().costUsd())
                .map(runs -> new TrackResult.Range(runs.mean(), runs.p10(), runs.p50(), runs.p90()))
                .orElseGet(() -> {
                    double usd = now.spending.total() + now.spending.afterwards();
                    return new TrackResult.Range(usd, usd, usd, usd);
                });
    }

    /** A deadline that has passed is no longer in the updated scenario, and is missed for good. */
    private List<Limit> missed(TrackResult.Range cost, Instant ended) {
        Set<Limit> missed = EnumSet.noneOf(Limit.class);
        rest.ifPresent(ahead -> missed.addAll(ahead.plan().missed()));
        if (update.map(left -> left.pastDeadline() || !left.overdue().isEmpty())
                .orElse(limits.deadline().filter(ended::isAfter).isPresent())) {
            missed.add(Limit.DEADLINE);
        }
        if (rest.isEmpty()
                && limits.budget().filter(budget -> cost.mean() > budget.usd()).isPresent()) {
            missed.add(Limit.BUDGET);
        }
        return List.copyOf(missed);
    }

    /** Without a budget, the amount that was approved stands in for one. It is no limit, so lateness comes before it. */
    private TrackResult.Status status(List<Limit> missed, TrackResult.Range cost, Figures.Finish finish) {
        if (missed.contains(Limit.BUDGET)) {
            return TrackResult.Status.OVER_BUDGET;
        }
        if (!missed.isEmpty() || isLate(finish.p50())) {
            return TrackResult.Status.BEHIND;
        }
        return limits.budget().isEmpty() && cost.p50() > plan.approveUsd() * (1 + LATE_SHARE)
                ? TrackResult.Status.OVER_BUDGET
                : TrackResult.Status.ON_TRACK;
    }

    /** Whether it is late already, or its logs show that it will be. */
    private boolean isLate(Instant finish) {
        double allowed = Math.min(MOST_LATE, LATE_SHARE * (now.position.seconds() - plan.begins()));
        double later = Seconds.between(plan.saved().finish().p50(), finish);
        return (now.known && now.delay.seconds() > Math.max(LEAST_LATE, allowed))
                || (now.seen.stepSeconds().isPresent()
                        && later > Math.max(LEAST_LATE, LATE_SHARE * (plan.ends() - plan.begins())));
    }

    private List<TrackResult.JobProgress> jobs() {
        return plan.jobs()
                .filter(job -> now.known && plan.trains(job))
                .filter(job ->
                        now.position.isUnderWay(job) || now.position.current().equals(Optional.of(job)))
                .mapToObj(job -> new TrackResult.JobProgress(
                        plan.model().copyName(job),
                        now.position.steps(job),
                        plan.training(job).stepsDone()
                                + Math.round(plan.typical().stepsBy(job, plan.seconds(now.asOf))),
                        plan.training(job).steps()))
                .toList();
    }

    private TrackResult.Measured measured() {
        Optional<Exposure> exposure = Optional.of(now.seen.exposure()).filter(seen -> seen.nodeDays() > 0);
        return new TrackResult.Measured(
                now.seen.stepSeconds(),
                now.delay.fieldFactor(),
                exposure.map(seen -> 1000 * (double) seen.certain() / seen.nodeDays()),
                now.seen
                        .calibration()
                        .failureRate()
                        .map(rate -> Format.significant(rate.p10(), 3) + ".." + Format.significant(rate.p90(), 3)),
                exposure.map(Exposure::certain),
                exposure.map(Exposure::nodeDays));
    }
}
