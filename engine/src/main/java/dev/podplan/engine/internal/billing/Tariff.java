package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.util.HashMap;
import java.util.Map;

/**
 * What a plan is charged, discounts applied.
 *
 * @param hourly per node-hour for nodes and their volumes, and per cluster-hour for the rest
 * @param fixed what does not depend on how the run goes
 */
public record Tariff(Map<CostLine, Money> hourly, Map<CostLine, Money> fixed, double taxShare) {
    /** AWS prices storage by a month of 730 hours. */
    public static final double HOURS_PER_MONTH = 730;

    public Meter meter() {
        return new Meter(dollars(hourly), dollars(fixed), taxShare);
    }

    /** The same tariff with one line dearer or cheaper. */
    public Tariff scaled(CostLine line, double factor) {
        return new Tariff(scaled(hourly, line, factor), scaled(fixed, line, factor), taxShare);
    }

    private static Map<CostLine, Money> scaled(Map<CostLine, Money> amounts, CostLine line, double factor) {
        Map<CostLine, Money> scaled = new HashMap<>(amounts);
        scaled.computeIfPresent(line, (key, amount) -> amount.times(factor));
        return scaled;
    }

    private static double[] dollars(Map<CostLine, Money> amounts) {
        double[] usd = new double[CostLine.values().length];
        amounts.forEach((line, amount) -> usd[line.ordinal()] = amount.usd());
        return usd;
    }

    /** The tariff in primitives, indexed by {@link CostLine}. */
    public record Meter(double[] hourly, double[] fixed, double taxShare) {
        private static final CostLine[] LINES = CostLine.values();

        /** Fills in the lines of one run's bill, and returns their sum. */
        public double bill(Usage usage, double[] lines) {
            double total = 0;
            for (int i = 0; i < lines.length; i++) {
                double seconds = switch (LINES[i]) {
                    case ON_DEMAND -> usage.onDemandNodeSeconds();
                    case SPOT -> usage.spotNodeSeconds();
                    case EBS -> usage.heldNodeSeconds();
                    default -> usage.clusterSeconds();
                };
                lines[i] = fixed[i] + hourly[i] * seconds / Seconds.HOUR;
                total += lines[i];
            }
            double tax = taxShare * (total - lines[CostLine.SPENT.ordinal()]);
            lines[CostLine.TAX.ordinal()] = tax;
            return total + tax;
        }
    }
}
