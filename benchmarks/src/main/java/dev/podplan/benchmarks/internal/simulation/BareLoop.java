package dev.podplan.benchmarks.internal.simulation;

import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.apache.commons.rng.simple.RandomSource;

/** The limit: one draw and a few sums for each failure, with no hour lines, bill or other feature. */
final class BareLoop {
    private final ZigguratSampler.Exponential gaps =
            ZigguratSampler.Exponential.of(RandomSource.XO_SHI_RO_256_PP.create(1L), Work.MTBF);

    /** The seconds of one run. */
    double run() {
        double now = 0;
        double savesLeft = Work.SAVES;
        for (double gap = gaps.sample(); gap < savesLeft * Work.PERIOD; gap = gaps.sample()) {
            savesLeft -= Math.floor(gap * (1 / Work.PERIOD));
            now += gap + Work.RECOVERY;
        }
        return now + savesLeft * Work.PERIOD;
    }
}
