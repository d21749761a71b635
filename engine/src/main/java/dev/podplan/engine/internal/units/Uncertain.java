package dev.podplan.engine.internal.units;

import org.apache.commons.math3.special.Erf;

/**
 * An assumption: one exact value, or a range that each run draws from once. Times are in seconds, sizes in bytes and
 * shares from 0 to 1.
 */
public sealed interface Uncertain {
    /** The standard normal's 90th percentile. */
    double Z90 = 1.2815515655446004;
    /** The standard normal's 99th percentile, where draws are clamped. */
    double Z99 = 2.3263478740408408;

    /** The value at a standard normal score; it never falls as the score rises. */
    double at(double z);

    Uncertain times(double factor);

    /** The product with an independent value, as a log-normal: the medians multiply and the spreads add in squares. */
    default Uncertain times(Uncertain other) {
        if (isExact() || other.isExact()) {
            return isExact() ? other.times(median()) : times(other.median());
        }
        return new LogNormal(median() * other.median(), Math.hypot(logSpread(), other.logSpread()));
    }

    /** The standard deviation of the logarithm, as the upper half of the range shows it. */
    default double logSpread() {
        return isExact() ? 0 : Math.log(p90() / median()) / Z90;
    }

    default double median() {
        return at(0);
    }

    default double p10() {
        return at(-Z90);
    }

    default double p90() {
        return at(Z90);
    }

    default boolean isExact() {
        return this instanceof Exact;
    }

    static Uncertain exactly(double value) {
        return new Exact(value);
    }

    /** {@code low..high} as a scenario means it: the P10 and P90 of a log-normal, or uniform from 0. */
    static Uncertain range(double low, double high) {
        if (low == high) {
            return new Exact(low);
        }
        return low == 0 ? new Uniform(high) : new LogNormal(Math.sqrt(low * high), Math.log(high / low) / (2 * Z90));
    }

    record Exact(double value) implements Uncertain {
        @Override
        public double at(double z) {
            return value;
        }

        @Override
        public Uncertain times(double factor) {
            return new Exact(value * factor);
        }
    }

    /** {@code sigma} is the standard deviation of the logarithm. */
    record LogNormal(double centre, double sigma) implements Uncertain {
        @Override
        public double at(double z) {
            return centre * Math.exp(sigma * (z < -Z99 ? -Z99 : z > Z99 ? Z99 : z));
        }

        @Override
        public Uncertain times(double factor) {
            return new LogNormal(centre * factor, sigma);
        }
    }

    record Uniform(double high) implements Uncertain {
        @Override
        public double at(double z) {
            return high * (1 + Erf.erf(z / Math.sqrt(2))) / 2;
        }

        @Override
        public Uncertain times(double factor) {
            return new Uniform(high * factor);
        }
    }
}
