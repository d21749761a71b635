package dev.podplan.engine.internal.billing;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.podplan.engine.internal.units.Money;
import java.util.List;
import java.util.Optional;

/** What the approver adds to the cloud's bill, and the currency to show it in. */
public record Accounting(List<Extra> extras, double taxShare, Optional<Currency> currency) {
    public static final Accounting PLAIN = new Accounting(List.of(), 0, Optional.empty());

    public record Extra(String name, Money amount) {}

    /** For display only: all arithmetic is in dollars. */
    public record Currency(
            String code, @JsonProperty("per_usd") double perDollar) {}

    public Money extrasTotal() {
        return extras.stream().map(Extra::amount).reduce(Money.ZERO, Money::plus);
    }
}
