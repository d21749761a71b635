package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.Bill;
import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Credit;
import dev.podplan.engine.internal.calibration.Exposure;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;

/** Where the run stands now against the approved plan. The {@link Forecast} carries on from here. */
public final class Standing {
    private static final String SURPLUS = "billed beyond the plan, for the rest of the run";

    final Baseline plan;
    final Observations seen;
    final Instant asOf;
    final Position position;
    final Delay delay;
    final SortedBill bill;
    final Spending spending;

    /** Whether the user or a log has said how far the run is. */
    final boolean known;

    private final List<Warning> warnings = new ArrayList<>();

    public Standing(Baseline plan, Observations seen) {
        this.plan = plan;
        this.seen = seen;
        Optional<Position> reported = Position.reported(plan, seen, warnings);
        boolean finished = reported.filter(Position::finished).isPresent();
        List<Charge> charges = seen.bill().map(Bill::charges).orElse(List.of());
        this.known = reported.isPresent();
        this.bill = new SortedBill(plan, charges, seen.asOf().orElse(Instant.MAX));
        this.asOf = seen.asOf().orElseGet(() -> likelyMoment(bill, finished));
        double seconds = plan.seconds(asOf);
        this.position = reported.orElseGet(() -> Delay.likelyPosition(plan, seen, seconds));
        this.delay = new Delay(plan, seen, position, known, seconds);
        double heldUntil = position.finished() && !known ? Math.min(seconds, plan.ends()) : seconds;
        this.spending =
                new Spending(plan, bill, seen.bill().map(Bill::covered), seconds, heldUntil, position.finished());
    }

    /** Empty for a run that is finished. */
    public Optional<Update> update() {
        if (position.finished()) {
            return Optional.empty();
        }
        RunModel model = plan.model();
        List<Update.UnderWay> underWay = plan.jobs()
                .filter(position::isUnderWay)
                .mapToObj(job -> new Update.UnderWay(
                        model.copyName(job),
                        model.stages().get(job).nodes(0),
                        plan.trains(job) ? Optional.of(position.steps(job)) : Optional.empty(),
                        plan.typical().secondsBy(job, position.seconds())
                                + model.queue()
                                        .map(queue -> queue.copy(job).secondsDone())
                                        .orElse(0.0)))
                .toList();
        double seconds = plan.seconds(asOf);
        return Optional.of(new Update(
                asOf,
                Math.max(0, spending.total()),
                position.seconds() > plan.begins()
                        || seconds > plan.begins()
                        || plan.scenario().running(),
                model.queue().isEmpty()
                        && underWay.stream().allMatch(job -> job.steps().isPresent()),
                model.copyName(plan.jobs()
                        .filter(job -> !position.isDone(job))
                        .findFirst()
                        .orElseThrow()),
                plan.jobs().filter(position::isDone).mapToObj(model::copyName).toList(),
                underWay,
                seconds >= model.deadlineSeconds(),
                model.queue().stream()
                        .flatMap(queue -> plan.jobs()
                                .filter(job ->
                                        !position.isDone(job) && queue.copy(job).deadline() <= seconds)
                                .mapToObj(job -> queue.copy(job).job()))
                        .distinct()
                        .toList(),
                allowances(),
                delay.pace(),
                seen.calibration().failureRate().filter(rate -> isFailureRateNews()),
                listRate(CostLine.ON_DEMAND),
                listRate(CostLine.SPOT),
                extras(),
                credits()));
    }

    /** What the lines that cost more than planned will add for the rest of the run, at the pace so far. */
    double surplusUsd(boolean ofPlannedLines) {
        double hoursLeft = (plan.ends() - position.seconds()) * (1 + delay.slowdown()) / Seconds.HOUR;
        return position.finished() ? 0 : Math.rint(spending.surplusPerHour(ofPlannedLines) * Math.max(0, hoursLeft));
    }

    List<Warning> warnings() {
        List<Warning> all = new ArrayList<>(warnings);
        plan.differs().ifPresent(all::add);
        if (!known) {
            all.add(new Warning(
                    "steps-unknown",
                    "Nothing says how far the run is, so it is taken to be "
                            + (seen.stepSeconds().isPresent() ? "as far as the logged speed allows" : "on schedule")
                            + ". Give a training log that numbers its steps, or --steps-done N."));
        }
        if (known && position.seconds() > plan.begins() && plan.seconds(asOf) <= plan.begins()) {
            all.add(new Warning(
                    "before-the-start",
                    "The approved run does not begin until " + Format.utc(plan.moment(plan.begins()))
                            + ". Check --as-of, or approve a plan with the real start."));
        }
        seen.bill().ifPresent(given -> all.addAll(given.warnings()));
        all.addAll(spending.warnings());
        String instance = plan.site().instance().name();
        bill.leftOut().stream()
                .filter(other -> other.reason() == Charge.Omission.OTHER_USAGE
                        && other.usageType().endsWith(instance))
                .forEach(other -> all.add(new Warning(
                        "usage-type-unknown",
                        Format.dollars(other.usd()) + " of " + other.usageType()
                                + " is left out, though it is for the run's instance type. Check whose it is.")));
        return all;
    }

    private Map<String, Uncertain> allowances() {
        double training = plan.jobs()
                .filter(plan::trains)
                .mapToDouble(job -> plan.typical().run().stepSeconds().get(job)
                        * (double)
                                (plan.training(job).steps() - plan.training(job).stepsDone()))
                .sum();
        Map<String, Uncertain> lengths = new LinkedHashMap<>();
        for (int job : plan.jobs().filter(job -> !position.isDone(job)).toArray()) {
            if (plan.model().stages().get(job) instanceof Stage.Timed timed
                    && timed.shareOfTraining().p90() > 0) {
                DoubleUnaryOperator at = z -> timed.seconds().at(z)
                        + training * timed.shareOfTraining().at(z);
                lengths.put(
                        timed.name(),
                        Uncertain.range(at.applyAsDouble(-Uncertain.Z90), at.applyAsDouble(Uncertain.Z90)));
            }
        }
        return lengths;
    }

    /** A plan that stated that nothing fails keeps its word until something does. */
    private boolean isFailureRateNews() {
        Exposure exposure = seen.exposure();
        return exposure.certain() + exposure.doubtful() > 0
                || plan.model().assumptions().get(Assumption.RATE).p90() > 0;
    }

    /** Now, unless the files show that a finished run ended earlier, or are themselves of a later time. */
    private Instant likelyMoment(SortedBill whole, boolean finished) {
        Optional<Instant> lastAttempt = seen.attemptTimes().stream()
                .map(Period::until)
                .max(Comparator.naturalOrder())
                .filter(plan.scenario().start()::isBefore);
        List<Charge> usage = whole.entries().stream()
                .filter(entry -> entry.line().isCloudCharge() && entry.line() != CostLine.RESERVATION)
                .filter(entry -> !finished || entry.line() != CostLine.STORAGE)
                .map(SortedBill.Entry::charge)
                .toList();
        Optional<Instant> lastBilled = usage.stream().map(Charge::until).max(Comparator.naturalOrder());
        Instant now = Collections.max(List.of(
                seen.now().truncatedTo(ChronoUnit.MINUTES), plan.scenario().start()));
        if (finished) {
            Optional<Instant> ended =
                    lastAttempt.filter(end -> seen.historyBreaksOff().isEmpty()).or(() -> lastBilled);
            if (ended.isEmpty()) {
                warnings.add(new Warning(
                        "end-unknown",
                        "The run is taken to have ended just now. Give the time of its end as --as-of."));
            }
            return Collections.max(List.of(ended.orElse(now), plan.scenario().start()));
        }
        boolean billIsLater = usage.stream().anyMatch(charge -> charge.from().isAfter(now));
        return Stream.of(Optional.of(now), lastAttempt, lastBilled.filter(end -> billIsLater))
                .flatMap(Optional::stream)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private Optional<Double> listRate(CostLine line) {
        double kept = plan.site().prices().net(line, new Money(1)).usd();
        return spending.rate(line).map(rate -> rate / kept);
    }

    private Optional<List<Accounting.Extra>> extras() {
        return Optional.of(surplusUsd(true) + surplusUsd(false))
                .filter(usd -> usd > 0)
                .map(usd -> Stream.concat(
                                plan.scenario().accounting().extras().stream(),
                                Stream.of(new Accounting.Extra(SURPLUS, new Money(usd))))
                        .toList());
    }

    private Optional<List<Credit>> credits() {
        List<Credit> credits = plan.scenario().accounting().credits();
        List<Credit> left = new ArrayList<>();
        for (int i = 0; i < credits.size(); i++) {
            Credit credit = credits.get(i);
            double used = spending.creditsUsed().get(i);
            if (credit.most(1) - used >= 0.01
                    && credit.expires().map(asOf::isBefore).orElse(true)) {
                left.add(new Credit(
                        credit.name(),
                        credit.amount().map(amount -> amount.withUsd(amount.usd() - used)),
                        credit.share(),
                        credit.subsidy(),
                        credit.expires(),
                        credit.covers()));
            }
        }
        return credits.isEmpty() ? Optional.empty() : Optional.of(left);
    }
}
