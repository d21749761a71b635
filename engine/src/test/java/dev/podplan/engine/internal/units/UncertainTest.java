package dev.podplan.engine.internal.units;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.distribution.LogNormalDistribution;
import org.junit.jupiter.api.Test;

class UncertainTest {
    @Test
    void aRangeIsTheP10AndP90OfALogNormalClampedAtItsP1AndP99() {
        SplittableRandom random = new SplittableRandom(2);
        for (int i = 0; i < 100; i++) {
            double low = Math.exp(random.nextDouble(-5, 20));
            double high = low * random.nextDouble(1.01, 50);
            Uncertain.LogNormal range = (Uncertain.LogNormal) Uncertain.range(low, high);
            LogNormalDistribution reference = new LogNormalDistribution(Math.log(range.centre()), range.sigma());

            assertThat(DoubleStream.of(range.at(-9), low, range.median(), high, range.at(9))
                            .map(reference::cumulativeProbability)
                            .toArray())
                    .containsExactly(new double[] {0.01, 0.1, 0.5, 0.9, 0.99}, within(1e-9));
            assertThat(range.times(3).p90()).isCloseTo(3 * high, withinPercentage(1e-7));
        }
    }

    @Test
    void aRangeFromZeroIsUniformAndEqualEndsAreExact() {
        assertThat(Uncertain.range(0, 50).p10()).isCloseTo(5, within(1e-9));
        assertThat(Uncertain.range(0, 50).at(40)).isEqualTo(50);
        assertThat(Uncertain.range(7, 7)).isEqualTo(Uncertain.exactly(7));
    }
}
