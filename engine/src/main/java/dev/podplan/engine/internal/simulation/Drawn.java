package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.List;

/** The values that the run being played drew for its uncertain inputs. */
final class Drawn {
    /** What each job draws. A save and a load share one score, since the same storage sets both. */
    enum JobSlot {
        STEP,
        STORAGE,
        STALL,
        SLOWDOWN
    }

    private static final Assumption[] ASSUMPTIONS = Assumption.values();
    private static final int JOB_SLOTS = JobSlot.values().length;

    private final Draws draws;
    private final Uncertain[] ranges = new Uncertain[ASSUMPTIONS.length];
    private final Assumption[] uncertain;
    private final double[] values = new double[ASSUMPTIONS.length];
    private final double[] scores;
    private int run;
    private boolean scored;

    Drawn(RunModel model, Draws draws) {
        this.draws = draws;
        List<Assumption> varying = new ArrayList<>();
        for (Assumption assumption : ASSUMPTIONS) {
            Uncertain range = model.assumptions().get(assumption);
            ranges[assumption.ordinal()] = range;
            values[assumption.ordinal()] = range.median();
            if (!range.isExact()) {
                varying.add(assumption);
            }
        }
        uncertain = varying.toArray(Assumption[]::new);
        scores = new double[slots(model.stages().size())];
    }

    static int slots(int jobs) {
        return ASSUMPTIONS.length + jobs * JOB_SLOTS;
    }

    void begin(int number) {
        run = number;
        scored = false;
        for (Assumption assumption : uncertain) {
            double value = ranges[assumption.ordinal()].at(score(assumption.ordinal()));
            values[assumption.ordinal()] = assumption.unit() == Assumption.Unit.SHARE ? Math.min(1, value) : value;
        }
    }

    double get(Assumption assumption) {
        return values[assumption.ordinal()];
    }

    double get(Uncertain range, int job, JobSlot slot) {
        return range.isExact() ? range.median() : range.at(score(slots(job) + slot.ordinal()));
    }

    /** A run in which everything is exact draws no scores. */
    private double score(int slot) {
        if (!scored) {
            draws.scores(run, scores);
            scored = true;
        }
        return scores[slot];
    }
}
