package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.result.Effect;
import dev.podplan.engine.internal.result.HourLine;
import dev.podplan.engine.internal.result.Risk;
import dev.podplan.engine.internal.result.Sensitivity;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the few things that could cost a plan the most money or time, one of each kind. */
final class Risks {
    private static final int MOST = 3;

    /** A risk that moves neither the bill nor the time by this share is not worth an approver's attention. */
    private static final double LEAST_SHARE = 0.005;

    /** The what-if for a step time or a price that is stated without a range. */
    private static final double A_TENTH = 0.1;

    private final Evaluation plan;
    private final Outcome outcome;
    private final Trials trials;

    private Risks(Evaluation plan, Trials trials) {
        this.plan = plan;
        this.outcome = plan.outcome();
        this.trials = trials;
    }

    static List<Risk> of(Evaluation plan, Sensitivity sensitivity, Trials trials) {
        Risks risks = new Risks(plan, trials);
        List<Risk> all = new ArrayList<>();
        JobLevers.longestFirst(plan).stream().findFirst().map(risks::slower).ifPresent(all::add);
        plan.config().trainingJobs().stream()
                .filter(job -> job.job().startOver() > 0)
                .forEach(job -> all.add(risks.startOver(job)));
        risks.overrun().ifPresent(all::add);
        risks.exchangeRate().ifPresent(all::add);
        sensitivity.swings().forEach(swing -> risks.of(swing).ifPresent(all::add));
        Set<Risk.Kind> seen = EnumSet.noneOf(Risk.Kind.class);
        return all.stream()
                .filter(risk -> risks.weight(risk) >= LEAST_SHARE)
                .sorted(Comparator.comparingDouble(risks::weight).reversed())
                .filter(risk -> seen.add(risk.kind()))
                .limit(MOST)
                .toList();
    }

    /** The larger of the shares that it adds to the bill and to the working time. Inside a reservation only the date moves. */
    private double weight(Risk risk) {
        double bill = plan.cost() - outcome.cost(CostLine.CREDITS);
        return Math.max(
                risk.costUsd() / Math.max(1, bill),
                risk.hours() / Math.max(1e-9, plan.hours() - outcome.hours(HourLine.WAITING)));
    }

    /** Step times and field factors are one risk to an approver, so both are held: at their medians, and at their joint P90. */
    private Risk slower(JobPlan.Train longest) {
        Uncertain step = longest.job().inTheField(longest.speed().stepSeconds());
        double longer = step.isExact() ? A_TENTH : step.p90() / step.median() - 1;
        RunModel typical = plan.model()
                .withStepSeconds(seconds -> Uncertain.exactly(seconds.median()))
                .withTraining(train -> train.withFieldFactor(
                        Uncertain.exactly(train.fieldFactor().median())));
        Effect effect = trials.of(typical.withStepSeconds(seconds -> seconds.times(1 + longer)))
                .beyond(trials.of(typical));
        return risk(Risk.Kind.SLOWER, "", longer, !step.isExact(), effect);
    }

    private Risk startOver(JobPlan.Train job) {
        String name = job.job().name();
        Effect effect = trials.of(startingOver(name, 1)).beyond(trials.of(startingOver(name, 0)));
        return risk(Risk.Kind.START_OVER, name, job.job().startOver(), false, effect);
    }

    private RunModel startingOver(String job, double chance) {
        return plan.model().withTraining(train -> train.name().equals(job) ? train.withStartOver(chance) : train);
    }

    /** Where a run is meant to end on on-demand nodes, that is a condition of the plan and no risk. */
    private Optional<Risk> overrun() {
        double usd =
                outcome.reserved().overrunUsd() * (1 + plan.model().tariff().taxShare());
        return Optional.of(1 - outcome.withinReservation())
                .filter(chance -> plan.assured() && chance >= LEAST_SHARE)
                .map(chance -> new Risk(Risk.Kind.OVERRUN, "", chance, false, usd, 0));
    }

    private Optional<Risk> exchangeRate() {
        return plan.model().tariff().accounting().currency().stream()
                .flatMap(currency -> currency.range().stream())
                .map(range -> {
                    double usd = trials.payableAt(plan.model(), range.p90());
                    return new Risk(Risk.Kind.EXCHANGE_RATE, "", range.p90(), true, Math.max(0, usd), 0);
                })
                .findFirst();
    }

    private Optional<Risk> of(Sensitivity.Swing swing) {
        boolean ranged = swing.basis() == Sensitivity.Basis.RANGE;
        return kind(swing).map(kind -> {
            Risk low = risk(
                    kind, subject(kind, swing), A_TENTH, ranged, swing.low().effect());
            Risk high = risk(
                    kind, subject(kind, swing), A_TENTH, ranged, swing.high().effect());
            return weight(low) > weight(high) ? low : high;
        });
    }

    /** A price that the scenario states, or that was quoted, is taken to be agreed. */
    private static Optional<Risk.Kind> kind(Sensitivity.Swing swing) {
        String key = swing.key();
        if (key.startsWith("prices.")) {
            return Optional.of(Risk.Kind.PRICE)
                    .filter(kind -> swing.origin() != Origin.STATED && swing.origin() != Origin.QUOTED);
        }
        if (key.startsWith("failures.")) {
            return Optional.of(Risk.Kind.FAILURES);
        }
        if (key.matches("spot\\..*|purchase\\..*|cluster\\.(?!idle_after).*")) {
            return Optional.of(Risk.Kind.WAIT);
        }
        return Optional.of(Risk.Kind.LONGER_JOB).filter(kind -> key.matches("jobs\\..*\\.(duration|allowance)"));
    }

    private static String subject(Risk.Kind kind, Sensitivity.Swing swing) {
        return switch (kind) {
            case PRICE -> swing.label();
            case LONGER_JOB ->
                swing.key().substring("jobs.".length(), swing.key().lastIndexOf('.'));
            default -> "";
        };
    }

    private static Risk risk(Risk.Kind kind, String subject, double size, boolean oneInTen, Effect effect) {
        return new Risk(kind, subject, size, oneInTen, Math.max(0, effect.costUsd()), Math.max(0, effect.hours()));
    }
}
