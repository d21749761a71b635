package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Tariffs;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.result.Payment;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Draws;
import dev.podplan.engine.internal.simulation.Simulator;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Shares a plan's mean bill out among calendar months. */
final class Payments {
    /** So many of the runs are played again to see when their charges fall due. */
    private static final int MOST_RUNS = 500;

    /** The last month also holds all that comes later. */
    private static final int MOST_MONTHS = 120;

    private static final double HALF_A_CENT = 0.005;

    private final Scenario scenario;
    private final Evaluation plan;

    private Payments(Scenario scenario, Evaluation plan) {
        this.scenario = scenario;
        this.plan = plan;
    }

    static List<Payment> of(Scenario scenario, Evaluation plan) {
        return new Payments(scenario, plan).byMonth();
    }

    private List<Payment> byMonth() {
        List<YearMonth> months = months();
        double[] ends = months.stream()
                .mapToDouble(month -> Seconds.between(scenario.start(), firstMoment(month.plusMonths(1))))
                .toArray();
        ends[ends.length - 1] = Double.POSITIVE_INFINITY;
        int runs = Math.min(plan.outcome().runs(), Trials.affordable(plan, MOST_RUNS));
        double[][] due = Simulator.billsBefore(plan.model(), Draws.fresh(scenario.seed(), runs), ends);
        List<Payment> payments = new ArrayList<>();
        for (int month = 0; month < ends.length; month++) {
            List<Payment.Charge> charges = new ArrayList<>();
            for (CostLine line : CostLine.values()) {
                double usd = plan.outcome().cost(line) * share(due, month, line.ordinal());
                if (line != CostLine.SPENT && Math.abs(usd) >= HALF_A_CENT) {
                    charges.add(charge(line, usd, months.get(month)));
                }
            }
            if (!charges.isEmpty()) {
                double usd =
                        charges.stream().mapToDouble(Payment.Charge::meanUsd).sum();
                payments.add(new Payment(months.get(month).toString(), usd, List.copyOf(charges)));
            }
        }
        return List.copyOf(payments);
    }

    /** A line that none of these runs had comes from the few that overran, and so falls in the last month. */
    private static double share(double[][] due, int month, int line) {
        double all = due[due.length - 1][line];
        if (all == 0) {
            return month == due.length - 1 ? 1 : 0;
        }
        return (due[month][line] - (month == 0 ? 0 : due[month - 1][line])) / all;
    }

    private List<YearMonth> months() {
        double longest = Arrays.stream(plan.outcome().hours().samples()).max().orElseThrow() * Seconds.HOUR
                + plan.model().tariff().due().keptSeconds().values().stream().reduce(0.0, Math::max);
        YearMonth last = month(Stream.concat(
                        Stream.of(Seconds.after(scenario.start(), longest)),
                        plan.purchase().toBuy().stream().map(bought -> Tariffs.feeDue(scenario, plan.plan(), bought)))
                .max(Instant::compareTo)
                .orElseThrow());
        return Stream.iterate(month(scenario.start()), month -> !month.isAfter(last), month -> month.plusMonths(1))
                .limit(MOST_MONTHS)
                .toList();
    }

    private Payment.Charge charge(CostLine line, double usd, YearMonth month) {
        Prices prices = plan.plan().site().prices();
        Optional<Money> rate = switch (line) {
            case ON_DEMAND -> Optional.of(prices.node(PurchaseKind.ON_DEMAND));
            case SPOT -> Optional.of(prices.node(PurchaseKind.SPOT));
            case STORAGE -> plan.config().storage().map(system -> prices.storage(system.tier()));
            default -> Optional.ofNullable(prices.others().get(line)).map(Price::rate);
        };
        Optional<Double> quantity = line == CostLine.RESERVATION
                ? Optional.of(reservedNodeHours(month))
                : rate.map(list -> usd / prices.net(line, list).usd());
        Payment.Unit unit = switch (line) {
            case STORAGE, EBS, ARCHIVE -> Payment.Unit.GB_MONTHS;
            default -> line.isNodes() ? Payment.Unit.NODE_HOURS : Payment.Unit.HOURS;
        };
        return new Payment.Charge(line, usd, quantity, quantity.map(known -> unit));
    }

    /** Of the reservations that are paid for in this month, whenever they run. */
    private double reservedNodeHours(YearMonth month) {
        return plan.purchase().toBuy().stream()
                .filter(bought ->
                        month(Tariffs.feeDue(scenario, plan.plan(), bought)).equals(month))
                .mapToDouble(bought -> bought.nodes() * bought.seconds() / Seconds.HOUR)
                .sum();
    }

    private static YearMonth month(Instant instant) {
        return YearMonth.from(instant.atOffset(ZoneOffset.UTC));
    }

    private static Instant firstMoment(YearMonth month) {
        return month.atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC);
    }
}
