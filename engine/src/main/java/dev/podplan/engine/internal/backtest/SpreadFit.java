package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.constants.Constants;
import dev.podplan.engine.internal.throughput.PredictionSpread;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.commons.math3.optim.InitialGuess;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.nonlinear.scalar.ObjectiveFunction;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.apache.commons.math3.optim.nonlinear.scalar.noderiv.SimplexOptimizer;

/** Sets the error bars by quantile regression on left-out errors. */
final class SpreadFit {
    /** Between P10 and P90. Above 80%, because the model's form was chosen with every source in view. */
    private static final double COVERAGE = 0.85;
    /** Puts the quantile loss on the scale of a log-likelihood, to weigh it against the priors. */
    private static final double LOSS_SCALE = 1 / (COVERAGE * (1 - COVERAGE));

    /** Errors of one group are not independent. */
    private record Miss(String group, double logError, ToDoubleFunction<Constants> spread) {}

    private SpreadFit() {}

    static boolean owns(Constant constant) {
        return isOfModel(constant) || isOfAnchoring(constant);
    }

    /** The base constants, with the spreads that cover these runs' errors when their own source is left out. */
    static Constants to(List<MeasuredRun> runs, Fit fit, Constants base, Priors priors) {
        List<ScoredRun> outcomes = runs.stream()
                .map(run -> ScoredRun.of(run, fit.without(run.source())))
                .toList();
        List<Miss> unanchored = outcomes.stream()
                .map(outcome -> new Miss(
                        outcome.run().source(),
                        Math.log1p(outcome.error().orElseThrow()),
                        constants -> PredictionSpread.of(outcome.prediction(), constants)))
                .toList();
        List<Miss> anchored = Anchored.inSeries(outcomes).stream()
                .map(pair -> new Miss(pair.anchor().run().id(), Math.log1p(pair.error()), pair::spread))
                .toList();
        Constants withModel =
                cover(unanchored, PhysicsFit.MOST_RUNS_A_SOURCE, priors.free(SpreadFit::isOfModel), base, priors);
        // The runs of a series share the error of their anchor, so each series counts once.
        return cover(anchored, 1, priors.free(SpreadFit::isOfAnchoring), withModel, priors);
    }

    private static boolean isOfModel(Constant constant) {
        return constant.name().startsWith("SPREAD_");
    }

    private static boolean isOfAnchoring(Constant constant) {
        return constant.name().startsWith("ANCHOR_");
    }

    private static Constants cover(
            List<Miss> misses, double mostAGroup, List<Constant> free, Constants base, Priors priors) {
        Map<String, Long> counts = misses.stream().collect(Collectors.groupingBy(Miss::group, Collectors.counting()));
        ObjectiveFunction loss = new ObjectiveFunction(scores -> {
            Constants constants = priors.at(base, free, scores);
            double total = Arrays.stream(scores).map(score -> score * score / 2).sum();
            for (Miss miss : misses) {
                double beyond = Math.log((Math.abs(miss.logError()) + 1e-6)
                        / (Uncertain.Z90 * miss.spread().applyAsDouble(constants)));
                double weight = Math.min(1, mostAGroup / counts.getOrDefault(miss.group(), 1L));
                total += LOSS_SCALE * weight * beyond * (beyond > 0 ? COVERAGE : COVERAGE - 1);
            }
            return total;
        });
        double[] scores = new SimplexOptimizer(0, 1e-4)
                .optimize(
                        loss,
                        GoalType.MINIMIZE,
                        new InitialGuess(new double[free.size()]),
                        new NelderMeadSimplex(free.size()),
                        MaxEval.unlimited())
                .getPoint();
        return priors.at(base, free, scores);
    }
}
