package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Reservation;
import dev.podplan.engine.internal.result.Approval;
import dev.podplan.engine.internal.result.HeldPeriod;
import dev.podplan.engine.internal.result.Limit;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out the figures that an approver signs. */
final class Approvals {
    private static final MathContext THREE_DIGITS_UP = new MathContext(3, RoundingMode.CEILING);

    /** A reservation is ordered at least this long before it begins, so that a date alone is safe to go by. */
    private static final Duration LEAST_NOTICE = Duration.ofDays(1);

    private final Scenario scenario;
    private final Evaluation plan;
    private final Optional<Money> budget;

    private Approvals(Scenario scenario, Evaluation plan) {
        this.scenario = scenario;
        this.plan = plan;
        this.budget = scenario.limits().budget();
    }

    static Approval of(Scenario scenario, Evaluation plan, List<HeldPeriod> timeline, List<Setting> settings) {
        Approvals approvals = new Approvals(scenario, plan);
        double amount = approvals.amountUsd();
        double fee = PlanFigures.fee(scenario, plan).taxed().usd();
        Breakdown breakdown = plan.config().order().isPresent()
                ? Breakdown.ofProgramme(plan, NodeHours.of(scenario, plan))
                : Breakdown.of(plan, timeline);
        return new Approval(
                amount,
                fee,
                approvals.budget.map(limit -> limit.usd() - amount),
                scenario.accounting().currency().map(currency -> approvals.in(currency, fee)),
                approvals.orderBy(),
                breakdown.uses(),
                scenario.accounting().extras().stream()
                        .map(extra -> new Approval.StatedExtra(
                                extra.name(), extra.amount().usd()))
                        .toList(),
                breakdown.jobs(),
                settings.stream()
                        .filter(setting -> setting.path().get(0).equals("prices"))
                        .flatMap(setting -> Stream.ofNullable(setting.asOf()))
                        .min(Comparator.naturalOrder()),
                scenario.accounting().taxShare());
    }

    static double amountUsd(Scenario scenario, Evaluation plan) {
        return new Approvals(scenario, plan).amountUsd();
    }

    /** Under a budget in the payer's currency, the amount is set in that currency and converted back. */
    private double amountUsd() {
        return scenario.accounting()
                .currency()
                .filter(currency -> budget.filter(Money::isLocal).isPresent())
                .map(currency -> Math.min(
                        amountIn(currency) / currency.perDollar(),
                        keepsBudget() ? budget.orElseThrow().usd() : Double.POSITIVE_INFINITY))
                .orElseGet(() -> amount(plan.outcome().costUsd(), 1, budget.map(Money::usd)));
    }

    private double amountIn(Accounting.Currency currency) {
        return amount(plan.outcome().payable(), currency.perDollar(), budgetIn(currency));
    }

    private Optional<Double> budgetIn(Accounting.Currency currency) {
        return budget.filter(Money::isLocal)
                .map(limit -> inCents(limit.usd() * currency.perDollar()).doubleValue());
    }

    private Approval.InCurrency in(Accounting.Currency currency, double feeUsd) {
        return new Approval.InCurrency(
                currency.code(),
                amountIn(currency),
                plan.cost() * currency.perDollar(),
                feeUsd * currency.perDollar(),
                budgetIn(currency));
    }

    /**
     * What covers the bill at the scenario's confidence, rounded up to three digits, and on the same side of the budget
     * as the verdict. It is never below the mean, which a few dear overruns can lift above that percentile.
     *
     * <p>A percentile lies between two runs, while the verdict counts whole runs, so near the budget the two can
     * disagree. Say that the 9,000th of 10,000 runs costs $297,390 and the next $297,500. The P90 is $297,401 and rounds
     * to $298,000, yet a budget of $297,400 is kept in 90% of runs. The amount is then that budget. In the same way, a
     * budget that is missed is always below the amount.
     */
    private double amount(Spread usd, double perDollar, Optional<Double> limit) {
        double needed =
                perDollar * Math.max(plan.cost(), usd.at(scenario.limits().confidence()));
        return limit.map(most -> keepsBudget()
                        ? Math.min(most, roundedUp(needed))
                        : roundedUp(Math.max(needed, Math.floor(most) + 1)))
                .orElse(roundedUp(needed));
    }

    private boolean keepsBudget() {
        return !plan.missed().contains(Limit.BUDGET);
    }

    /**
     * With something to buy, the last moment that keeps the planned dates: an estimate must be asked for its lead time
     * ahead, but not before the scenario's start, which may be today. With nothing to buy, the last start that still
     * meets the deadline.
     */
    private Optional<Instant> orderBy() {
        if (plan.purchase().reservations().isEmpty() && scenario.progress().isEmpty()) {
            return Conditions.slack(scenario, plan).map(seconds -> Seconds.after(scenario.start(), seconds));
        }
        return plan.purchase().toBuy().stream()
                .map(bought -> bought.start().minus(notice(bought)))
                .min(Comparator.naturalOrder())
                .map(moment -> Collections.max(List.of(moment, scenario.start())));
    }

    private Duration notice(Reservation bought) {
        return bought.quoted() || bought.extension()
                ? LEAST_NOTICE
                : Collections.max(List.of(
                        LEAST_NOTICE, plan.plan().site().purchaseOptions().leadTime()));
    }

    private static double roundedUp(double amount) {
        return inCents(amount)
                .setScale(0, RoundingMode.CEILING)
                .round(THREE_DIGITS_UP)
                .doubleValue();
    }

    /** Takes off the noise in a double's last digits, which rounding up would turn into a dollar. */
    private static BigDecimal inCents(double amount) {
        return BigDecimal.valueOf(amount).setScale(2, RoundingMode.HALF_UP);
    }
}
