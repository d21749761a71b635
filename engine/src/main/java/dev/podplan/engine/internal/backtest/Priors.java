package dev.podplan.engine.internal.backtest;

import dev.podplan.engine.internal.constants.Constant;
import dev.podplan.engine.internal.constants.Constants;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * What physics suggests before any fit.
 *
 * @param width the standard deviation of each constant's logarithm; 0 holds it at its value
 */
public record Priors(Constants value, Constants width) {
    List<Constant> free(Predicate<Constant> among) {
        return Arrays.stream(Constant.values())
                .filter(constant -> among.test(constant) && width.get(constant) > 0)
                .toList();
    }

    /** The base, with the chosen constants that many widths from their priors. */
    Constants at(Constants base, List<Constant> chosen, double[] scores) {
        return Constants.of(constant -> {
            int index = chosen.indexOf(constant);
            return index < 0 ? base.get(constant) : value.get(constant) * Math.exp(scores[index] * width.get(constant));
        });
    }
}
