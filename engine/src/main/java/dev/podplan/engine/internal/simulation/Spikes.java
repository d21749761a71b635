package dev.podplan.engine.internal.simulation;

/** Loss spikes, on a clock that runs while a job is exposed to failures. */
final class Spikes {
    private final Drawn drawn;
    private final Luck luck;
    private double left;

    Spikes(Drawn drawn, Luck luck) {
        this.drawn = drawn;
        this.luck = luck;
    }

    void begin(int run, int job) {
        luck.begin(run, job);
        strike();
    }

    /** The time of the next spike, if the job is exposed from now on. */
    double next(double now) {
        return now + left;
    }

    void survive(double seconds) {
        left -= seconds;
    }

    void strike() {
        double every = drawn.get(Assumption.ROLLBACK_EVERY);
        left = every == 0 ? Double.POSITIVE_INFINITY : every * luck.exponential();
    }
}
