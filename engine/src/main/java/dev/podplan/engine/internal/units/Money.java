package dev.podplan.engine.internal.units;

/** US dollars. Rounded only when shown. */
public record Money(double usd) {
    public static final Money ZERO = new Money(0);

    public Money plus(Money other) {
        return new Money(usd + other.usd);
    }

    public Money times(double factor) {
        return new Money(usd * factor);
    }
}
