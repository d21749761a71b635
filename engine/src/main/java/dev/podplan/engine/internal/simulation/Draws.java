package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Percentiles;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.ArraySampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * The chance in a set of runs. Every number is found by its name and its run, and never by its place in a sequence. So
 * run 7 draws the same failure rate whatever the plan, whichever thread plays it, and whatever other jobs and
 * assumptions the scenario has; plans are thus compared on equal luck.
 *
 * <p>The names are part of what a saved result rests on: renaming one changes the figures of every seed.
 */
public final class Draws {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private final long seed;
    private final int runs;
    private final boolean stratified;

    /** For stratified draws, each key's normal scores by run. */
    private final Map<Long, double[]> strata = new ConcurrentHashMap<>();

    /** The same scores in ascending order, which each key shuffles in its own way. */
    private final double[] slices;

    private Draws(long seed, int runs, boolean stratified) {
        this.seed = seed;
        this.runs = runs;
        this.stratified = stratified;
        this.slices = stratified ? Percentiles.normalScores(runs) : new double[0];
    }

    /** Independent runs, for figures that are reported with their standard error. */
    public static Draws fresh(long seed, int runs) {
        return new Draws(mix(seed), runs, false);
    }

    /**
     * Runs for choosing between plans, unrelated to the fresh ones. Their assumptions are a Latin hypercube, which takes
     * most of the noise out of a mean.
     */
    public static Draws stratified(long seed, int runs) {
        return new Draws(mix(mix(seed) + runs), runs, true);
    }

    public int runs() {
        return runs;
    }

    /** The key of one thing that is drawn, such as {@code failures.rate} or {@code jobs.sft.storage}. */
    long key(String name) {
        long key = seed;
        for (int i = 0; i < name.length(); i++) {
            key = mix(key + GOLDEN_GAMMA * (name.charAt(i) + 1));
        }
        return key;
    }

    /** The standard normal score of one uncertain value in each run. It is for use by one thread. */
    IntToDoubleFunction scores(String name) {
        long key = key(name);
        if (stratified) {
            double[] scores = strata.computeIfAbsent(
                    key, unused -> ArraySampler.shuffle(new Stream().start(key, 0), slices.clone()));
            return run -> scores[run];
        }
        Stream source = new Stream();
        ZigguratSampler.NormalizedGaussian normal = ZigguratSampler.NormalizedGaussian.of(source);
        return run -> {
            source.start(key, run);
            return normal.sample();
        };
    }

    /** SplitMix64 (Steele, Lea and Flood 2014), whose state can be set without making a new generator. */
    static final class Stream implements UniformRandomProvider {
        private long state;

        /** From now on, gives the random numbers of one key in one run. */
        Stream start(long key, int run) {
            state = mix(key + GOLDEN_GAMMA * (run + 1L));
            return this;
        }

        @Override
        public long nextLong() {
            state += GOLDEN_GAMMA;
            return mix(state);
        }
    }

    private static long mix(long value) {
        long z = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
