package dev.podplan.engine.internal.simulation;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;
import org.jspecify.annotations.Nullable;

/** One source of chance in the run being played. Its generator is made only if the run asks for a number. */
final class Luck {
    private final Draws draws;
    private final Draws.Source source;
    private int run;
    private @Nullable UniformRandomProvider stream;
    private ZigguratSampler.@Nullable Exponential exponential;

    Luck(Draws draws, Draws.Source source) {
        this.draws = draws;
        this.source = source;
    }

    void begin(int number) {
        run = number;
        stream = null;
        exponential = null;
    }

    boolean happens(double share) {
        return share >= 1 || (share > 0 && stream().nextDouble() < share);
    }

    /** With a mean of 1. */
    double exponential() {
        if (exponential == null) {
            exponential = ZigguratSampler.Exponential.of(stream());
        }
        return exponential.sample();
    }

    UniformRandomProvider stream() {
        if (stream == null) {
            stream = draws.stream(run, source);
        }
        return stream;
    }
}
