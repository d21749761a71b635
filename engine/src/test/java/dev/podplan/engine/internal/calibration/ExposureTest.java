package dev.podplan.engine.internal.calibration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.units.Uncertain;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.junit.jupiter.api.Test;

class ExposureTest {
    private static final Uncertain PRIOR = Uncertain.range(2, 8);

    @Test
    void noHistoryLeavesThePrior() {
        Uncertain rate = Exposure.NONE.rate(PRIOR);

        assertThat(rate.p10()).isCloseTo(2, withinPercentage(0.2));
        assertThat(rate.p90()).isCloseTo(8, withinPercentage(0.2));
    }

    /** Each failure in no time at all multiplies a log-normal prior by exp(sigma squared). */
    @Test
    void twoFailuresOnFourNodesStayUnsure() {
        double shift = Math.exp(2 * Math.pow(Math.log(4) / (2 * Uncertain.Z90), 2));

        Uncertain rate = new Exposure(4 / 24.0, 2, 0).rate(PRIOR);

        assertThat(rate.p10()).isCloseTo(2 * shift, withinPercentage(0.5));
        assertThat(rate.p90()).isCloseTo(8 * shift, withinPercentage(0.5));
    }

    /** With 900 failures the prior no longer matters, and the posterior is the gamma distribution of the count. */
    @Test
    void aLongHistoryOutweighsThePrior() {
        GammaDistribution count = new GammaDistribution(900, 1 / 60.0);

        Uncertain rate = new Exposure(60_000, 900, 0).rate(PRIOR);

        assertThat(rate.p10()).isCloseTo(count.inverseCumulativeProbability(0.1), withinPercentage(1));
        assertThat(rate.p90()).isCloseTo(count.inverseCumulativeProbability(0.9), withinPercentage(1));
    }

    @Test
    void doubtfulInterruptionsMoveOnlyTheHighEnd() {
        Uncertain doubtful = new Exposure(2000, 5, 10).rate(PRIOR);

        assertThat(doubtful.p10())
                .isCloseTo(new Exposure(2000, 5, 0).rate(PRIOR).p10(), within(1e-9));
        assertThat(doubtful.p90())
                .isCloseTo(new Exposure(2000, 15, 0).rate(PRIOR).p90(), within(1e-9));
    }
}
