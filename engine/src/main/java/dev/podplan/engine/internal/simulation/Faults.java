package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Seconds;
import org.apache.commons.math3.special.Gamma;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;

/** When the next failure strikes. */
abstract sealed class Faults {
    private static final double SECONDS_PER_RATE = 1000 * Seconds.DAY;

    static Faults of(FailurePolicy policy, Drawn drawn, Luck luck) {
        return policy.faultTrace()
                .<Faults>map(trace -> new Replayed(trace, luck))
                .orElseGet(() -> new Random(policy.weibullShape(), drawn, luck));
    }

    abstract void begin();

    /** From now on this many nodes are at work. */
    abstract void expose(int nodes);

    /** The time of the next failure, if the job is exposed from now on. */
    abstract double next(double now);

    /** The seconds until then. */
    double gap(double now) {
        return next(now) - now;
    }

    /** The job was exposed this long and no failure came. */
    abstract void survive(double seconds);

    /** The failure came. */
    abstract void strike();

    /** Failures a second where they are Poisson, and otherwise 0. */
    abstract double poissonHazard();

    /** Gaps on a clock that runs only while the job is exposed, and faster the more nodes work. */
    private static final class Random extends Faults {
        private final double shape;
        private final double scale;
        private final Drawn drawn;
        private final Luck luck;
        private double meanGap;
        /** Until the next failure, in mean gaps. */
        private double left;

        Random(double shape, Drawn drawn, Luck luck) {
            this.shape = shape;
            this.scale = shape == 1 ? 1 : 1 / Gamma.gamma(1 + 1 / shape);
            this.drawn = drawn;
            this.luck = luck;
        }

        @Override
        void begin() {
            // A job begins at a random moment of a Weibull process. If it began at a failure, it would see too many.
            left = shape == 1
                    ? luck.exponential()
                    : weibull(AhrensDieterMarsagliaTsangGammaSampler.of(luck.stream(), 1 / shape, 1)
                            .sample());
        }

        @Override
        void expose(int nodes) {
            meanGap = SECONDS_PER_RATE / (drawn.get(Assumption.RATE) * nodes);
        }

        @Override
        double next(double now) {
            return now + gap(now);
        }

        @Override
        double gap(double now) {
            return meanGap == Double.POSITIVE_INFINITY ? meanGap : left * meanGap;
        }

        @Override
        void survive(double seconds) {
            left = Math.max(0, left - seconds / meanGap);
        }

        @Override
        void strike() {
            left = shape == 1 ? luck.exponential() : weibull(luck.exponential());
        }

        @Override
        double poissonHazard() {
            return shape == 1 ? 1 / meanGap : 0;
        }

        private double weibull(double exponential) {
            return scale * Math.pow(exponential, 1 / shape);
        }
    }

    /** Recorded times, repeated when they run out. A job on part of the fleet meets that share of them. */
    private static final class Replayed extends Faults {
        private final FailurePolicy.FaultTrace trace;
        private final Luck luck;
        private double share;
        private long index;
        private boolean chosen;
        private double struckAt;

        Replayed(FailurePolicy.FaultTrace trace, Luck luck) {
            this.trace = trace;
            this.luck = luck;
        }

        @Override
        void begin() {
            index = 0;
            chosen = false;
            struckAt = -1;
        }

        @Override
        void expose(int nodes) {
            share = (double) nodes / trace.nodes();
        }

        @Override
        double next(double now) {
            while (time() < now || time() <= struckAt || !(chosen || luck.happens(share))) {
                index++;
                chosen = false;
            }
            chosen = true;
            return time();
        }

        @Override
        void survive(double seconds) {
            // The trace runs on the wall clock, whatever the job does.
        }

        @Override
        void strike() {
            struckAt = time();
        }

        @Override
        double poissonHazard() {
            return 0;
        }

        private double time() {
            long lap = index / trace.seconds().length;
            return (double) lap * trace.lengthSeconds() + trace.seconds()[(int) (index % trace.seconds().length)];
        }
    }
}
