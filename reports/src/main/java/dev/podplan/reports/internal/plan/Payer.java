package dev.podplan.reports.internal.plan;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.result.Approval;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.units.Format;
import java.util.Currency;
import java.util.Locale;
import java.util.Optional;

/** Shows amounts as the payer reads them: in the scenario's currency where it has one, and otherwise in dollars. */
final class Payer {
    private final PlanResult result;
    private final Optional<Accounting.Currency> currency;
    private final String sign;

    Payer(PlanResult result) {
        this.result = result;
        this.currency = result.terms().currency().filter(paid -> !paid.code().equals("USD"));
        this.sign = currency.map(paid -> sign(paid.code())).orElse("$");
    }

    /** Empty where the payer pays in dollars. */
    Optional<Accounting.Currency> currency() {
        return currency;
    }

    /** At the median exchange rate. */
    double converted(double usd) {
        return usd * currency.map(Accounting.Currency::perDollar).orElse(1.0);
    }

    /** An amount that is already in the payer's currency: {@code ¥65,000,000}, or {@code ¥3,900M} beside billions. */
    String whole(double amount) {
        boolean inMillions = currency.isPresent() && approve() >= 1e9 && amount != 0 && amount % 1e6 == 0;
        return (amount <= -0.5 ? "-" : "")
                + sign
                + (inMillions ? Format.count(Math.abs(amount) / 1e6) + "M" : Format.count(Math.abs(amount)));
    }

    /** An estimate in dollars, converted and cut to three digits. */
    String about(double usd) {
        return whole(Double.parseDouble(Format.significant(converted(usd), 3)));
    }

    /** {@code ¥65,000,000 ($428,000)}, or the dollars alone. */
    String aboutInBoth(double usd) {
        return about(usd) + (currency.isPresent() ? " (" + Format.about(usd) + ")" : "");
    }

    /** The amount to approve, in the payer's currency. */
    double approve() {
        return inCurrency()
                .map(Approval.InCurrency::approve)
                .orElse(result.approval().approveUsd());
    }

    /** The budget in the currency in which it was stated. */
    Optional<String> budget() {
        return inCurrency()
                .flatMap(Approval.InCurrency::budget)
                .map(this::whole)
                .or(() -> result.limits().budgetUsd().map(Format::dollars));
    }

    /** {@code 152 JPY to the dollar (140 to 165)}. */
    Optional<String> rate() {
        return currency.map(paid -> Format.significant(paid.perDollar(), 4) + " " + paid.code() + " to the dollar"
                + paid.range()
                        .map(range -> " (" + Format.significant(range.p10(), 4) + " to "
                                + Format.significant(range.p90(), 4) + ")")
                        .orElse(""));
    }

    private Optional<Approval.InCurrency> inCurrency() {
        return currency.flatMap(paid -> result.approval().inCurrency());
    }

    /** A currency without a sign of its own goes by its code. */
    private static String sign(String code) {
        return Currency.getAvailableCurrencies().stream()
                .filter(known -> known.getCurrencyCode().equals(code))
                .map(known -> known.getSymbol(Locale.US))
                .filter(symbol -> !symbol.equals(code))
                .findFirst()
                .orElse(code + " ");
    }
}
