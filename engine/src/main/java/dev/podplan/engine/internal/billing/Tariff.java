package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.units.Money;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a plan is charged, discounts applied.
 *
 * @param hourly per node-hour for nodes and their volumes, and per cluster-hour for the rest
 * @param fixed what does not depend on how the run goes
 */
public record Tariff(Map<CostLine, Money> hourly, Map<CostLine, Money> fixed, Accounting accounting, DueDates due) {
    /** AWS prices storage by a month of 730 hours. */
    public static final double HOURS_PER_MONTH = 730;

    /** Paid in dollars, with no credits and no dates. */
    public Tariff(Map<CostLine, Money> hourly, Map<CostLine, Money> fixed, double taxShare) {
        this(hourly, fixed, new Accounting(List.of(), taxShare, List.of(), Optional.empty()), DueDates.NONE);
    }

    public double taxShare() {
        return accounting.taxShare();
    }

    public Meter meter() {
        return new Meter(dollars(hourly), dollars(fixed), taxShare());
    }

    /** The same tariff with one line dearer or cheaper. */
    public Tariff scaled(CostLine line, double factor) {
        return new Tariff(scaled(hourly, line, factor), scaled(fixed, line, factor), accounting, due);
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

    /** The tariff in primitives, indexed by {@link CostLine}. It gives the bill before credits. */
    public record Meter(double[] hourly, double[] fixed, double taxShare) {
        private static final CostLine[] LINES = CostLine.values();

        /** Fills in the lines of one run's bill, and returns their sum. */
        public double bill(Usage usage, double[] lines) {
            double total = 0;
            for (int i = 0; i < lines.length; i++) {
                double usd = hourly[i] == 0 ? fixed[i] : fixed[i] + hourly[i] * usage.hours(LINES[i]);
                lines[i] = usd;
                total += usd;
            }
            double tax = taxShare * (total - lines[CostLine.SPENT.ordinal()]);
            lines[CostLine.TAX.ordinal()] = tax;
            return total + tax;
        }
    }
}
