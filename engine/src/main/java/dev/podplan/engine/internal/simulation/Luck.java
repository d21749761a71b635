package dev.podplan.engine.internal.simulation;

import java.util.function.IntToLongFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** One source of chance in the run being played. Its generator is set only if the run asks for a number. */
final class Luck {
    /** What happens to a job by chance. Each job has its own numbers for each, so that using one never shifts another. */
    enum Source {
        FAILURES,
        REPLACEMENTS,
        HANGS,
        MEMORY,
        SPIKES
    }

    private final IntToLongFunction keyOfJob;

    /** By job, and 0 until it is first needed. Of a programme's many jobs, each of these serves only a few. */
    private final long[] keys;

    private final Draws.Stream stream = new Draws.Stream();
    private final ZigguratSampler.Exponential exponential = ZigguratSampler.Exponential.of(stream);

    private int run;
    private int job;
    private boolean started;

    private Luck(int jobs, IntToLongFunction keyOfJob) {
        this.keyOfJob = keyOfJob;
        this.keys = new long[jobs];
    }

    static Luck ofJobs(RunModel model, Draws draws, Source source) {
        return new Luck(model.stages().size(), job -> draws.key("jobs." + model.copyName(job) + "." + source.name()));
    }

    /** Spot capacity comes and goes whichever job is running, so a run has one stream of it: that of job 0. */
    static Luck ofSpotPool(Draws draws) {
        return new Luck(1, job -> draws.key("spot pool"));
    }

    void begin(int number, int place) {
        run = number;
        job = place;
        started = false;
    }

    boolean happens(double share) {
        return times(share) == 1;
    }

    /** 1 if it happens and 0 if not, from a sign bit. A branch on a random number is often mispredicted. */
    int times(double share) {
        if (share <= 0 || share >= 1) {
            return share <= 0 ? 0 : 1;
        }
        return (int) (Double.doubleToRawLongBits(stream().nextDouble() - share) >>> 63);
    }

    /** With a mean of 1. */
    double exponential() {
        start();
        return exponential.sample();
    }

    UniformRandomProvider stream() {
        start();
        return stream;
    }

    private void start() {
        if (!started) {
            keys[job] = keys[job] == 0 ? keyOfJob.applyAsLong(job) : keys[job];
            stream.start(keys[job], run);
            started = true;
        }
    }
}
