package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fits the field factor, a log-normal with two parameters, to finished runs.
 *
 * <p>Without the factor, a run's forecast has a median m and a deviation s of its logarithm, which already hold the
 * failures, the saves and the doubt about the step time. With a factor of median f and deviation t, the forecast's
 * percentile at the normal score z is m × f × exp(z × √(s² + t²)). The fit is a quantile regression of the real hours on
 * those percentiles, so f and t take up only what the simulator leaves unexplained.
 *
 * <p>It is robust, since a run pulls on a percentile by the side that it lies on and not by how far: one that took five
 * times the forecast counts like one that took twice. The runs of a team share one vote.
 */
public final class FieldFit {
    /**
     * The upper half, which purchases rest on. Real runs are far more often very slow than very fast, so the lower half
     * would narrow the range; the P90 alone would rest on the slowest two teams.
     */
    private static final double[] SHARES = {0.5, 0.6, 0.7, 0.8, 0.9};

    private static final double[] SCORES =
            Arrays.stream(SHARES).map(Percentiles::normalScore).toArray();

    /** The deviations tried go from 0 to 1 in this many steps. */
    private static final int STEPS = 200;

    /**
     * How a run compares with its forecast at a factor of 1.
     *
     * @param logRatio ln(real hours / m)
     * @param spread s
     */
    public record Excess(String team, double logRatio, double spread) {
        public static Excess of(PlannedRun planned) {
            PlannedRun.Hours steady = planned.forecast(Uncertain.exactly(1));
            return new Excess(
                    planned.run().team(),
                    Math.log(planned.run().hours() / steady.p50()),
                    Math.log(steady.p90() / steady.p50()) / Uncertain.Z90);
        }
    }

    /** One run against one percentile: ln f would have to be {@code gap} for the two to meet. */
    private record Term(double gap, double share, double weight) {
        double loss(double logMedian) {
            return weight * (gap - logMedian) * (gap > logMedian ? share : share - 1);
        }
    }

    private record Trial(Uncertain factor, double loss) {}

    private FieldFit() {}

    /** Without any run, the benchmark stands. */
    public static Uncertain to(List<Excess> runs) {
        if (runs.isEmpty()) {
            return Uncertain.exactly(1);
        }
        Map<String, Long> counts = runs.stream().collect(Collectors.groupingBy(Excess::team, Collectors.counting()));
        return IntStream.rangeClosed(0, STEPS)
                .mapToObj(step -> trial(runs, counts, (double) step / STEPS))
                .min(Comparator.comparingDouble(Trial::loss))
                .orElseThrow()
                .factor();
    }

    /** For a given deviation, the loss is least where the weight of the gaps below ln f reaches the sum of weight × share. */
    private static Trial trial(List<Excess> runs, Map<String, Long> counts, double deviation) {
        List<Term> terms = new ArrayList<>();
        double left = 0;
        for (Excess run : runs) {
            double weight = 1.0 / counts.getOrDefault(run.team(), 1L);
            double spread = Math.hypot(run.spread(), deviation);
            for (int i = 0; i < SHARES.length; i++) {
                terms.add(new Term(run.logRatio() - SCORES[i] * spread, SHARES[i], weight));
                left += weight * SHARES[i];
            }
        }
        terms.sort(Comparator.comparingDouble(Term::gap));
        int at = 0;
        while (left > terms.get(at).weight()) {
            left -= terms.get(at++).weight();
        }
        double logMedian = terms.get(at).gap();
        double loss = 0;
        for (Term term : terms) {
            loss += term.loss(logMedian);
        }
        return new Trial(new Uncertain.LogNormal(Math.exp(logMedian), deviation), loss);
    }
}
