package dev.podplan.engine.internal.billing;

import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * When the fixed parts of a bill fall due.
 *
 * @param start what the seconds of a run count from
 * @param fees each reservation's list fee, on the day that it is bought
 * @param keptSeconds for how long a line is still billed after the run, as storage that is kept is
 */
public record DueDates(Instant start, List<Instalment> fees, Map<CostLine, Double> keptSeconds) {
    public static final DueDates NONE = new DueDates(Instant.EPOCH, List.of(), Map.of());

    public record Instalment(Instant due, Money list) {}

    /** The share of a line's fixed part that is due before a moment, in a run that ends at another. Extras come last. */
    public double shareBefore(CostLine line, double seconds, double end) {
        if (line == CostLine.SPENT || seconds == Double.POSITIVE_INFINITY) {
            return 1;
        }
        if (line == CostLine.RESERVATION) {
            double all = 0;
            double due = 0;
            for (Instalment fee : fees) {
                all += fee.list().usd();
                due += Seconds.between(start, fee.due()) < seconds ? fee.list().usd() : 0;
            }
            return all > 0 ? due / all : 1;
        }
        double kept = keptSeconds.getOrDefault(line, 0.0);
        return seconds < end ? 0 : kept > 0 ? Math.min(1, (seconds - end) / kept) : 1;
    }
}
