package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Percentiles;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.apache.commons.rng.sampling.ArraySampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * The chance in a set of runs. Run number {@code n} gets the same numbers for each source of chance whatever the plan
 * and whichever thread plays it, so plans are compared on equal luck.
 */
public final class Draws {
    /** Independent sources, so that using one never shifts another. */
    enum Source {
        ASSUMPTIONS,
        FAILURES,
        REPLACEMENTS,
        HANGS,
        MEMORY,
        SPIKES,
        SPOT
    }

    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private final long seed;
    private final int runs;
    /** Normal scores by slot and run; empty where each run draws its own. */
    private final double[][] strata;

    private Draws(long seed, int runs, double[][] strata) {
        this.seed = seed;
        this.runs = runs;
        this.strata = strata;
    }

    /** Independent runs, for figures that are reported with their standard error. */
    public static Draws fresh(long seed, int runs) {
        return new Draws(mix(seed), runs, new double[0][]);
    }

    /**
     * Runs for choosing between plans, unrelated to the fresh ones. Their inputs are a Latin hypercube, which takes most
     * of the noise out of a mean.
     */
    public static Draws stratified(long seed, int runs, int jobs) {
        long own = mix(mix(seed) + runs);
        double[] scores = Percentiles.normalScores(runs);
        UniformRandomProvider shuffler = generator(own);
        double[][] strata = new double[Drawn.slots(jobs)][];
        Arrays.setAll(strata, slot -> ArraySampler.shuffle(shuffler, scores.clone()));
        return new Draws(own, runs, strata);
    }

    public int runs() {
        return runs;
    }

    /** Fills in one standard normal score for each uncertain input of a run. */
    void scores(int run, double[] z) {
        if (strata.length > 0) {
            for (int slot = 0; slot < z.length; slot++) {
                z[slot] = strata[slot][run];
            }
            return;
        }
        ZigguratSampler.NormalizedGaussian normal =
                ZigguratSampler.NormalizedGaussian.of(stream(run, Source.ASSUMPTIONS));
        for (int slot = 0; slot < z.length; slot++) {
            z[slot] = normal.sample();
        }
    }

    UniformRandomProvider stream(int run, Source source) {
        return generator(mix(seed + GOLDEN_GAMMA * (run * 16L + source.ordinal() + 1)));
    }

    private static UniformRandomProvider generator(long key) {
        long[] state = new long[4];
        Arrays.setAll(state, word -> mix(key + GOLDEN_GAMMA * (word + 1)));
        return new XoShiRo256PlusPlus(state[0], state[1], state[2], state[3]);
    }

    /** The SplitMix64 finaliser (Steele, Lea and Flood 2014). */
    private static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
