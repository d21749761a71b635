package dev.podplan.engine.internal.units;

/**
 * US dollars. Rounded only when shown.
 *
 * @param local the part of them that is owed in the payer's currency, and was converted at the median exchange rate
 */
public record Money(double usd, double local) {
    public static final Money ZERO = new Money(0);

    public Money(double usd) {
        this(usd, 0);
    }

    /** An amount that is all owed in the payer's currency. */
    public static Money local(double usd) {
        return new Money(usd, usd);
    }

    public boolean isLocal() {
        return local > 0;
    }

    public Money plus(Money other) {
        return new Money(usd + other.usd, local + other.local);
    }

    public Money times(double factor) {
        return new Money(usd * factor, local * factor);
    }

    /** Another amount, owed in the same currency as this one. */
    public Money withUsd(double other) {
        return isLocal() ? local(other) : new Money(other);
    }

    /**
     * What it costs the payer when a dollar is dearer by this factor, in dollars of the median rate. At 1.1, $100 of
     * which 40 are owed in yen cost 40 + 60 × 1.1 = 106.
     */
    public double at(double dearer) {
        return local + (usd - local) * dearer;
    }
}
