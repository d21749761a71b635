package dev.podplan.engine.internal.whatif;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.result.Figures;
import dev.podplan.engine.internal.result.Terms;
import dev.podplan.engine.internal.simulation.Spread;
import java.util.List;
import java.util.stream.Stream;

/**
 * A result as it was written to result.json.
 *
 * @param release the one that wrote it
 * @param planned whether a search chose it
 * @param settings the keys of its plan.yaml
 */
public record Saved(
        String release, boolean planned, long seed, int runs, Figures figures, Terms terms, List<Setting> settings) {

    /** Two sets of runs of one plan are further apart than so many standard errors about once in 16,000 times. */
    private static final double SIGMAS = 4;

    /** Whether a replay gives these figures, but for the rounding of a result file. */
    boolean isRepeatedBy(Figures replay) {
        return close(figures.costUsd().p90(), replay.costUsd().p90(), 0) && meansAgree(replay, 0);
    }

    /**
     * Whether a replay on other draws agrees within sampling error. Another release may draw other numbers from the same
     * seed, and that is no change in the answer.
     *
     * <p>Say that the saved mean is $228,100 ± $150 and the replay's $228,400 ± $150. The difference has a standard error
     * of $212, so they agree. The saved P90 has no standard error, so it must lie among the replay's runs near that rank:
     * of 10,000 runs, from their P88.3 to their P91.7.
     */
    boolean agreesWith(Figures replay, Spread costs) {
        double ranks = SIGMAS * Math.sqrt(0.9 * 0.1 * (1.0 / Math.max(1, runs) + 1.0 / costs.samples().length));
        double low = costs.at(Math.max(0, 0.9 - ranks));
        double high = costs.at(Math.min(1, 0.9 + ranks));
        return close(figures.costUsd().p90(), (low + high) / 2, (high - low) / 2) && meansAgree(replay, SIGMAS);
    }

    private boolean meansAgree(Figures replay, double sigmas) {
        double usd = sigmas
                * Math.hypot(figures.costUsd().stdError(), replay.costUsd().stdError());
        double hours =
                sigmas * Math.hypot(figures.hours().stdError(), replay.hours().stdError());
        return close(figures.meanCost(), replay.meanCost(), usd)
                && close(figures.meanHours(), replay.meanHours(), hours)
                && Stream.of(CostLine.values())
                        .allMatch(line -> close(
                                figures.costUsd().line(line), replay.costUsd().line(line), usd));
    }

    private static boolean close(double a, double b, double slack) {
        return Math.abs(a - b) <= slack + 1e-9 * Math.max(1, Math.abs(a));
    }
}
