package dev.podplan.engine.internal.simulation;

/** The jobs of a programme that hold nodes, by when they give them back. Of two that end together, the earlier to start is first. */
final class RunningJobs {
    private final JobQueue queue;

    // By ascending end, from first to last. A new job mostly ends after the others, so it seldom has to move any.
    private final int[] jobs;
    private final double[] ends;
    private final boolean[] done;

    private int first;
    private int last = -1;
    private int nodes;

    RunningJobs(JobQueue queue) {
        this.queue = queue;
        this.jobs = new int[2 * queue.size()];
        this.ends = new double[2 * queue.size()];
        this.done = new boolean[queue.size()];
    }

    void clear() {
        first = 0;
        last = -1;
        nodes = 0;
    }

    /** {@code finishes} says whether it is done at its end, or only pauses. */
    void add(int job, double end, boolean finishes) {
        if (last + 1 == jobs.length) {
            System.arraycopy(jobs, first, jobs, 0, jobs.length - first);
            System.arraycopy(ends, first, ends, 0, ends.length - first);
            last -= first;
            first = 0;
        }
        int place = ++last;
        for (; place > first && ends[place - 1] > end; place--) {
            jobs[place] = jobs[place - 1];
            ends[place] = ends[place - 1];
        }
        jobs[place] = job;
        ends[place] = end;
        done[job] = finishes;
        nodes += queue.nodes(job);
    }

    int nodes() {
        return nodes;
    }

    /** The nodes of those that run on past a moment. */
    int nodesPast(double moment) {
        int sum = 0;
        for (int i = last; i >= first && ends[i] > moment; i--) {
            sum += queue.nodes(jobs[i]);
        }
        return sum;
    }

    /** Infinite where none runs. */
    double firstEnd() {
        return last < first ? Double.POSITIVE_INFINITY : ends[first];
    }

    boolean firstIsDone() {
        return done[jobs[first]];
    }

    int removeFirst() {
        int job = jobs[first++];
        nodes -= queue.nodes(job);
        return job;
    }
}
