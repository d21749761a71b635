package dev.podplan.engine.internal.billing;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Optional;

/** What the payer adds to the cloud's bill and takes off it, and the currency in which they pay. */
public record Accounting(List<Extra> extras, double taxShare, List<Credit> credits, Optional<Currency> currency) {
    public static final Accounting PLAIN = new Accounting(List.of(), 0, List.of(), Optional.empty());

    public record Extra(String name, Money amount) {}

    /**
     * The payer's currency. Figures in dollars are converted at the median rate.
     *
     * @param perDollar the median rate
     * @param range only where the rate is uncertain
     */
    @JsonInclude(JsonInclude.Include.NON_ABSENT)
    public record Currency(
            String code, @JsonProperty("per_usd") double perDollar, Optional<RateRange> range) {

        public static Currency of(String code, Uncertain perDollar) {
            return new Currency(
                    code,
                    perDollar.median(),
                    perDollar.isExact()
                            ? Optional.empty()
                            : Optional.of(new RateRange(perDollar.p10(), perDollar.p90())));
        }

        /** As a scenario writes it in this currency. */
        public String written(Money money) {
            return Format.significant(money.usd() * perDollar, 12) + " " + code;
        }
    }

    /** The exchange rate is below the first in one run of ten, and above the second in another. */
    public record RateRange(double p10, double p90) {}

    public Money extrasTotal() {
        return extras.stream().map(Extra::amount).reduce(Money.ZERO, Money::plus);
    }

    /** For a what-if: amounts stay converted at the median, and every run pays at this rate. */
    public Accounting withRateHeldAt(double perDollar) {
        Optional<RateRange> held = Optional.of(new RateRange(perDollar, perDollar));
        return new Accounting(
                extras, taxShare, credits, currency.map(paid -> new Currency(paid.code(), paid.perDollar(), held)));
    }

    /** Whether a run may pay at another rate than the median. */
    public boolean rateVaries() {
        return currency.flatMap(Currency::range).isPresent();
    }

    /** What a dollar costs the payer, as a multiple of the median rate. */
    public Uncertain dollarPrice() {
        return currency.flatMap(paid -> paid.range()
                        .map(range -> Uncertain.range(range.p10(), range.p90()).times(1 / paid.perDollar())))
                .orElse(Uncertain.exactly(1));
    }

    /** As a scenario writes it, in the currency in which it is owed. */
    public String written(Money money) {
        return currency.filter(paid -> money.isLocal())
                .map(paid -> paid.written(money))
                .orElse("$" + Format.exact(money.usd()));
    }

    /**
     * About the largest bill, before credits, that keeps to a budget. It serves the search's arithmetic, and takes every
     * credit to be used up. A budget of $100 with a subsidy of 20% and a credit of $30 allows 100 / 0.8 + 30 = $155.
     */
    public double billWithin(Money budget, double confidence) {
        double bill = budget.usd() / (budget.isLocal() ? dollarPrice().at(Percentiles.normalScore(confidence)) : 1);
        for (int i = credits.size() - 1; i >= 0; i--) {
            Credit credit = credits.get(i);
            bill = Math.min(bill + credit.most(1) * (1 + taxShare), bill / (1 - credit.share()));
        }
        return bill;
    }
}
