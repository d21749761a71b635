package dev.podplan.engine.internal.tracking;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.result.TrackResult;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Period;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the run has cost so far, line by line. Time that no bill reports is estimated at the approved prices. */
final class Spending {
    /** A line within this share of the plan is as planned, since a bill's periods do not end where the run's do. */
    private static final double NOISE = 0.02;

    /** A quantity is not in node-hours if both it and the rate that follows are off the plan's by this factor. */
    private static final double OTHER_UNIT = 1.9;

    /** Without a quantity, a line that is this many times the plan's is more than a matter of price. */
    private static final double IMPLAUSIBLE = 3;

    private final Baseline plan;
    private final SortedBill bill;
    private final BilledFees fees;
    private final boolean billed;
    private final double asOf;

    /** Until when the cluster has stood. */
    private final double heldUntil;

    private final List<Period> covered;
    private final boolean finished;
    private final Relief planned;
    private final Relief owed;

    Spending(
            Baseline plan,
            SortedBill bill,
            Optional<List<Period>> reported,
            double asOf,
            double heldUntil,
            boolean finished) {
        this.plan = plan;
        this.bill = bill;
        this.fees = new BilledFees(plan, bill, finished);
        this.billed = reported.isPresent();
        this.asOf = asOf;
        this.heldUntil = heldUntil;
        this.finished = finished;
        // A bill with none of the run's charges is another account's or another cloud's, and says nothing of them.
        this.covered = reported.filter(periods -> !bill.entries().isEmpty()).orElse(List.of());
        Accounting accounting = plan.scenario().accounting();
        this.planned = Relief.of(accounting, plan::chargedBy, plan, asOf);
        this.owed = Relief.of(accounting, this::chargedBy, plan, asOf);
    }

    List<TrackResult.Line> lines() {
        return Stream.of(CostLine.values())
                .map(line -> billed
                        ? new TrackResult.Line(line, planned.usd(line), bill.usd(line), unbilled(line))
                        : new TrackResult.Line(line, planned.usd(line), owed.usd(line), 0))
                .filter(line -> line.plannedUsd() != 0 || line.actualUsd() != 0 || line.unbilledUsd() != 0)
                .toList();
    }

    /** Billed or not. */
    double total() {
        return lines().stream()
                .mapToDouble(line -> line.actualUsd() + line.unbilledUsd())
                .sum();
    }

    /** What falls due after the last job, such as the stated extras, less what the bill has of it. With credits and tax. */
    double afterwards() {
        Relief inAll = Relief.of(
                plan.scenario().accounting(),
                seconds -> {
                    Map<CostLine, Double> lines = chargedBy(seconds);
                    if (seconds >= asOf) {
                        double kept = bill.usd(CostLine.STORAGE)
                                - plan.rate(CostLine.STORAGE) * plan.hours(CostLine.STORAGE, 0, heldUntil);
                        lines.merge(
                                CostLine.STORAGE,
                                Math.max(0, plan.fixed(CostLine.STORAGE) - Math.max(0, kept)),
                                Double::sum);
                        lines.merge(CostLine.ARCHIVE, plan.fixed(CostLine.ARCHIVE), Math::max);
                        lines.put(CostLine.EXTRAS, plan.fixed(CostLine.EXTRAS));
                    }
                    return lines;
                },
                plan,
                asOf);
        return inAll.total() - owed.total();
    }

    /** What each of the plan's credits has paid. */
    List<Double> creditsUsed() {
        return owed.used();
    }

    /** Per node-hour as billed, where that is not the plan's. A bill without hours is taken to be for the planned ones. */
    Optional<Double> rate(CostLine line) {
        double usd = bill.usd(line);
        double rate = plan.rate(line);
        double hours = bill.of(line).stream()
                .filter(charge -> charge.item().kind() == Charge.Kind.USAGE)
                .mapToDouble(Charge::quantity)
                .sum();
        if (usd <= 0 || rate == 0 || bill.isCoarse()) {
            return Optional.empty();
        }
        double plannedHours = billedHours(line, Double.POSITIVE_INFINITY);
        return Optional.of(usd / hours)
                .filter(found -> isNear(found, rate, OTHER_UNIT) || isNear(hours, plannedHours, OTHER_UNIT))
                .or(() -> Optional.of(usd / plannedHours)
                        .filter(found -> found > rate * (1 + NOISE) && isNear(found, rate, IMPLAUSIBLE)))
                .filter(found -> Math.abs(found / rate - 1) > 1e-4);
    }

    /** What other prices than the plan's have added so far, before tax. */
    double priceUsd() {
        double usd = fees.dearer();
        for (CostLine line : metered()) {
            if (line.isNodes()) {
                usd += rate(line)
                        .map(rate -> bill.usd(line) * (1 - plan.rate(line) / rate))
                        .orElse(0.0);
            } else if (plan.rate(line) > 0) {
                usd += beyondPlan(line, bill.usd(line));
            }
        }
        return usd;
    }

    /** What lines that the plan lacks, and more nodes than it holds, have added so far, before tax. */
    double unplannedUsd() {
        double usd = fees.unplanned();
        for (CostLine line : metered()) {
            if (plan.rate(line) == 0) {
                usd += Math.max(0, bill.usd(line) - plan.fixed(line));
            } else if (line.isNodes()) {
                usd += Math.max(
                        0,
                        beyondPlan(
                                line,
                                bill.usd(line)
                                        * rate(line)
                                                .map(rate -> plan.rate(line) / rate)
                                                .orElse(1.0)));
            }
        }
        return usd;
    }

    /** By how much the bill's tax differs from what the plan's rate gives. */
    double taxUsd() {
        return bill.usd(CostLine.TAX) + unbilled(CostLine.TAX) - owed.usd(CostLine.TAX);
    }

    /** What the lines other than nodes cost an hour beyond the plan, of those that are billed most of the time. */
    double surplusPerHour(boolean ofPlannedLines) {
        double usd = 0;
        double clusterHours = billedHours(CostLine.STORAGE, asOf);
        for (CostLine line : metered()) {
            double hours = Period.union(bill.of(line).stream()
                                    .map(charge -> new Period(charge.from(), charge.until()))
                                    .toList())
                            .stream()
                            .mapToDouble(Period::seconds)
                            .sum()
                    / Seconds.HOUR;
            if (!line.isNodes()
                    && line != CostLine.ARCHIVE
                    && (plan.rate(line) > 0) == ofPlannedLines
                    && clusterHours > 0
                    && hours > clusterHours / 2) {
                double asPlanned = plan.rate(line) * billedHours(line, asOf) / clusterHours;
                double surplus = bill.usd(line) / hours - asPlanned;
                usd += surplus > NOISE * asPlanned ? surplus : 0;
            }
        }
        return usd;
    }

    /** The running total at the end of each day that has a charge. What was paid before the start counts from there. */
    List<TrackResult.Billed> byDay() {
        NavigableMap<Instant, Double> days = new TreeMap<>();
        bill.entries()
                .forEach(entry -> days.merge(
                        plan.moment(Math.max(0, Math.min(asOf, dueAt(entry)))),
                        entry.charge().usd(),
                        Double::sum));
        List<TrackResult.Billed> totals = new ArrayList<>();
        double total = plan.fixed(CostLine.SPENT) + fees.unbilled();
        for (Map.Entry<Instant, Double> day : days.entrySet()) {
            total += day.getValue();
            totals.add(new TrackResult.Billed(day.getKey(), total));
        }
        return totals;
    }

    List<Warning> warnings() {
        List<Warning> warnings = new ArrayList<>();
        if (billed && bill.entries().isEmpty()) {
            warnings.add(new Warning(
                    "bill-unmatched",
                    "No charge on the bill is this run's, so all of it is estimated. It should have "
                            + plan.site().instanceName() + " in "
                            + plan.site().region()
                            + " from " + Format.utc(plan.billedFrom()) + "."));
            return warnings;
        }
        double missing = plan.hours(CostLine.STORAGE, 0, heldUntil) - billedHours(CostLine.STORAGE, heldUntil);
        if (billed && missing * Seconds.HOUR > 2 * Seconds.DAY) {
            warnings.add(new Warning(
                    "bill-has-gaps",
                    "The bills do not report " + Format.hours(missing) + " of the run. "
                            + (finished
                                    ? "Give the rest of them."
                                    : "That time is estimated at the approved prices.")));
        }
        if (billed && fees.unbilled() > 0) {
            warnings.add(new Warning(
                    "fee-not-billed",
                    Format.dollars(fees.unbilled())
                            + " of the reservation's fee is on none of the bills, and is counted"
                            + " as approved. Add the bill of the month in which it was bought."));
        }
        if (fees.unplanned() > NOISE * fees.approved()) {
            warnings.add(new Warning(
                    "more-reserved",
                    "The bill has more reservation fees than the approved plan. Their cost is counted, but not their"
                            + " nodes. If you have extended, track the result of the updated scenario instead."));
        }
        Stream.of(CostLine.ON_DEMAND, CostLine.SPOT)
                .filter(line -> bill.of(line).isEmpty() && plan.rate(line) > 0 && billedHours(line, heldUntil) > 1)
                .forEach(line -> warnings.add(new Warning(
                        "nodes-not-billed",
                        "The plan has about " + Format.about(plan.rate(line) * billedHours(line, heldUntil)) + " of "
                                + Format.word(line) + " nodes in the time of the bills, and they show none. If some"
                                + " ran, the forecast is that much too low: see what is left out.")));
        if (bill.isCoarse()) {
            warnings.add(new Warning(
                    "bill-by-service",
                    "A bill names services but no usage types, so all of each service counts as this run's. Group it"
                            + " by SERVICE and USAGE_TYPE."));
        }
        if (bill.entries().stream()
                        .anyMatch(entry -> entry.charge().item().kind() == Charge.Kind.USAGE
                                && entry.line() != CostLine.RESERVATION
                                && dueAt(entry) > asOf + Seconds.DAY)
                && !finished) {
            warnings.add(new Warning(
                    "bill-runs-on",
                    "Some charges are for a period that ends after " + Format.utc(plan.moment(asOf))
                            + ", and count in full. A daily or hourly bill can be cut at that time."));
        }
        return warnings;
    }

    private static boolean isNear(double value, double expected, double factor) {
        return Math.abs(Math.log(value / expected)) < Math.log(factor);
    }

    private static List<CostLine> metered() {
        return Stream.of(CostLine.values())
                .filter(line -> line.isCloudCharge() && line != CostLine.RESERVATION)
                .toList();
    }

    private Map<CostLine, Double> chargedBy(double seconds) {
        Map<CostLine, Double> lines = new EnumMap<>(CostLine.class);
        metered().forEach(line -> lines.put(line, estimated(line, Math.min(seconds, heldUntil))));
        lines.put(CostLine.RESERVATION, fees.unbilled());
        lines.put(CostLine.SPENT, plan.fixed(CostLine.SPENT));
        bill.entries().stream()
                .filter(entry -> entry.line().isCloudCharge())
                .filter(entry -> seconds >= asOf || plan.seconds(entry.charge().from()) < seconds)
                .forEach(entry -> lines.merge(entry.line(), entry.charge().usd(), Double::sum));
        return lines;
    }

    private double dueAt(SortedBill.Entry entry) {
        return plan.seconds(
                entry.line() == CostLine.RESERVATION
                        ? entry.charge().from()
                        : entry.charge().until());
    }

    /** For the time that no bill reports. The bills of a finished run are taken to be all that there is. */
    private double estimated(CostLine line, double until) {
        if (finished && !covered.isEmpty()) {
            return 0;
        }
        double hours = plan.hours(line, 0, until) - billedHours(line, until);
        return hours < 1e-6 ? 0 : hours * plan.rate(line);
    }

    /** What the plan holds in the time that the bills report. */
    private double billedHours(CostLine line, double until) {
        double last = until > asOf ? Math.min(until, asOf + Seconds.DAY) : until;
        return covered.stream()
                .mapToDouble(period ->
                        plan.hours(line, plan.seconds(period.from()), Math.min(last, plan.seconds(period.until()))))
                .sum();
    }

    /** A day that has begun may be billed in part or in full, so anything between the two is as planned. */
    private double beyondPlan(CostLine line, double usd) {
        double least = plan.rate(line) * billedHours(line, heldUntil);
        double most = plan.rate(line) * billedHours(line, Double.POSITIVE_INFINITY) + plan.fixed(line);
        return usd - Math.max(least, Math.min(most, usd));
    }

    private double unbilled(CostLine line) {
        double rest = owed.usd(line) - bill.usd(line);
        if (line == CostLine.TAX && bill.usd(line) != 0) {
            // The bill's own tax stands, and the plan's rate applies to what is not billed yet.
            rest = plan.scenario().accounting().taxShare()
                    * (fees.unbilled()
                            + metered().stream().mapToDouble(this::unbilled).sum());
        }
        return Math.abs(rest) < 0.005 || (line == CostLine.CREDITS && rest > 0) ? 0 : rest;
    }
}
