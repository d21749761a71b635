package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Percentiles;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The distribution of one figure over many runs. */
public final class Spread {
    private final double mean;
    private final double stdError;
    private final double[] samples;

    /** By share. Each takes a pass over the samples, and the same few are asked for again and again. */
    private final Map<Double, Double> percentiles = new ConcurrentHashMap<>();

    Spread(double mean, double stdError, double[] samples) {
        this.mean = mean;
        this.stdError = stdError;
        this.samples = samples;
    }

    static Spread of(double[] samples) {
        Moments moments = new Moments();
        Arrays.stream(samples).forEach(moments::add);
        return new Spread(moments.mean(), moments.stdError(), samples);
    }

    public double mean() {
        return mean;
    }

    public double stdError() {
        return stdError;
    }

    /** By run number. Of very many runs, only the first {@link Simulator#MOST_SAMPLES} are kept. */
    public double[] samples() {
        return samples;
    }

    /** By the spreadsheet rule, for a share from 0 to 1. */
    public double at(double share) {
        return percentiles.computeIfAbsent(share, unused -> Percentiles.of(samples, Math.max(1e-9, 100 * share)));
    }

    public double p10() {
        return at(0.1);
    }

    public double p50() {
        return at(0.5);
    }

    public double p90() {
        return at(0.9);
    }

    /** The number of the run that comes nearest to a percentile. */
    public int runAt(double share) {
        double value = at(share);
        int nearest = 0;
        for (int run = 1; run < samples.length; run++) {
            nearest = Math.abs(samples[run] - value) < Math.abs(samples[nearest] - value) ? run : nearest;
        }
        return nearest;
    }
}
