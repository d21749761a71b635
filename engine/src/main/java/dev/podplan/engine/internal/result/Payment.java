package dev.podplan.engine.internal.result;

import dev.podplan.engine.internal.billing.CostLine;
import java.util.List;
import java.util.Optional;

/**
 * What falls due in one calendar month, on average over the runs. The months add up to the mean cost, less what a run
 * under way has already spent.
 *
 * @param month such as {@code 2027-01}, in UTC as AWS bills
 */
public record Payment(String month, double meanUsd, List<Charge> lines) {

    /** What a line of the bill is counted in. */
    public enum Unit {
        NODE_HOURS,
        HOURS,
        GB_MONTHS
    }

    /**
     * One line of a month's bill.
     *
     * @param quantity what the dollars buy; null for tax, credits and extras
     */
    public record Charge(CostLine line, double meanUsd, Optional<Double> quantity, Optional<Unit> unit) {}

    public double usd(CostLine line) {
        return lines.stream()
                .filter(charge -> charge.line() == line)
                .mapToDouble(Charge::meanUsd)
                .sum();
    }
}
