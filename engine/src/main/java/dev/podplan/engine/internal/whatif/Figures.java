package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.Limit;
import dev.podplan.engine.internal.plan.RunConfig;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.simulation.Outcome;
import dev.podplan.engine.internal.simulation.Spread;
import dev.podplan.engine.internal.units.Seconds;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one plan came to, without its runs: small enough to keep for every point of a sweep, and all in a saved result.
 *
 * @param onTime empty without a deadline
 * @param withinBudget empty without a budget
 * @param start what the hours count from
 */
public record Figures(
        Cluster cluster,
        Purchase purchase,
        boolean assured,
        Summary costUsd,
        Map<CostLine, Double> costLines,
        Summary hours,
        Instant start,
        ZoneId timezone,
        double goodput,
        double interruptions,
        Optional<Double> onTime,
        Optional<Double> withinBudget,
        double withinReservation,
        List<Limit> missed,
        Optional<Accounting.Currency> currency) {

    public record Cluster(String platform, String region, String instance, int nodes, int spares) {}

    public record Summary(double mean, double stdError, double p10, double p50, double p90) {
        public static Summary of(Spread spread) {
            return new Summary(spread.mean(), spread.stdError(), spread.p10(), spread.p50(), spread.p90());
        }
    }

    public static Figures of(Scenario scenario, Evaluation evaluation) {
        RunConfig config = evaluation.config();
        Site site = config.site();
        Outcome outcome = evaluation.outcome();
        return new Figures(
                new Cluster(
                        site.platform().name(), site.region(), site.instanceName(), config.nodes(), config.spares()),
                evaluation.purchase(),
                evaluation.assured(),
                Summary.of(outcome.costUsd()),
                outcome.costLines(),
                Summary.of(outcome.hours()),
                scenario.start(),
                scenario.timezone(),
                outcome.goodput(),
                outcome.interruptions(),
                scenario.limits().deadline().map(deadline -> outcome.onTime()),
                scenario.limits().budget().map(budget -> outcome.withinBudget()),
                outcome.withinReservation(),
                evaluation.missed(),
                scenario.accounting().currency());
    }

    public boolean meetsLimits() {
        return missed.isEmpty();
    }

    public double cost(CostLine line) {
        return costLines.getOrDefault(line, 0.0);
    }

    public Instant after(double hoursFromStart) {
        return Seconds.after(start, hoursFromStart * Seconds.HOUR);
    }

    /** Equal but for the rounding of a result file. */
    boolean repeats(Figures other) {
        return close(costUsd.mean(), other.costUsd.mean())
                && close(costUsd.p90(), other.costUsd.p90())
                && close(hours.mean(), other.hours.mean())
                && Stream.of(CostLine.values()).allMatch(line -> close(cost(line), other.cost(line)));
    }

    private static boolean close(double a, double b) {
        return Math.abs(a - b) <= 1e-9 * Math.max(1, Math.abs(a));
    }
}
