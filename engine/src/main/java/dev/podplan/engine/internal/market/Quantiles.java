package dev.podplan.engine.internal.market;

import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.simulation.ClosedForm;
import dev.podplan.engine.internal.units.Percentiles;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The few runs, from fast to slow, that stand for all when a purchase is worked out by arithmetic.
 *
 * <p>The first {@code count} are equally likely, and give the means. Six trials follow, around the run at the scenario's
 * confidence, and a purchase's grade is the number of them that it passes. At 90% and 4,000 runs, the trials lie between
 * P89 less 1% and P93 plus 3%. So arithmetic cannot tell whether a purchase of grade 1 to 4 meets a limit, and the
 * simulator has to.
 *
 * @param shares of the runs that are faster than each
 * @param factors what multiplies each one's closed-form time
 * @param paidShare the part of the on-demand nodes' time that is billed, which a schedule or a small job lowers
 */
record Quantiles(int count, double[] shares, double[] scores, double[] factors, double paidShare) {
    static final int DOUBTFUL = 1;
    static final int LIKELY = 3;
    static final int SAFE = 5;
    static final int SURE = 6;

    private static final int COUNT = 40;

    /** How far each trial lies from the confidence, in units of what sampling and arithmetic may be off by. */
    private static final double[] TRIALS = {-1, -0.5, 0, 0.5, 1, 3};

    /** What arithmetic may be off by. Where nothing is left to chance, that is only a step and a save at each stop. */
    private static final double ERROR = 0.01;

    private static final double ERROR_WITHOUT_CHANCE = 0.003;

    /** By the closed forms alone. The limits will be judged on so many runs. */
    static Quantiles around(Limits limits, int runs) {
        double[] shares = DoubleStream.concat(
                        IntStream.range(0, COUNT).mapToDouble(i -> (i + 0.5) / COUNT),
                        Arrays.stream(TRIALS)
                                .map(step -> Math.max(
                                        0.001, Math.min(0.999, limits.confidence() + step * limits.doubt(runs)))))
                .toArray();
        double[] ones = new double[shares.length];
        Arrays.fill(ones, 1);
        return new Quantiles(
                COUNT,
                shares,
                Arrays.stream(shares).map(Percentiles::normalScore).toArray(),
                ones,
                1);
    }

    /**
     * Scaled so that one cluster's times equal those of its simulated runs. That adds the spread of failures and of all
     * the assumptions that the closed forms take at their means.
     *
     * @param simulated the seconds of each run, less what comes before its first step
     * @param closedForm the same by arithmetic, for each of these quantiles
     */
    Quantiles fittedTo(double[] simulated, IntToDoubleFunction closedForm, double paid) {
        double[] sorted = Arrays.stream(simulated).sorted().toArray();
        boolean exact = sorted[0] == sorted[sorted.length - 1];
        int[] kept = IntStream.range(exact ? count - 1 : 0, shares.length).toArray();
        double error = exact ? ERROR_WITHOUT_CHANCE : ERROR;
        return new Quantiles(
                kept.length - TRIALS.length,
                Arrays.stream(kept).mapToDouble(i -> shares[i]).toArray(),
                Arrays.stream(kept).mapToDouble(i -> scores[i]).toArray(),
                Arrays.stream(kept)
                        .mapToDouble(i -> Math.max(1, sorted[(int) (shares[i] * sorted.length)])
                                / Math.max(1, closedForm.applyAsDouble(i))
                                * (i < count ? 1 : 1 + TRIALS[i - count] * error))
                        .toArray(),
                paid);
    }

    int size() {
        return shares.length;
    }

    int median() {
        return count / 2;
    }

    /** The slowest run that a purchase of this grade passes. */
    int trial(int grade) {
        return count + grade - 1;
    }

    /** A wait that is drawn apart from the speed. The lenient trials take its median, and the safe ones its value at the confidence. */
    double wait(Uncertain seconds, int quantile) {
        return quantile < count
                ? ClosedForm.mean(seconds)
                : seconds.at(scores[quantile] * Math.min(1, (TRIALS[quantile - count] + 1) / 2));
    }
}
