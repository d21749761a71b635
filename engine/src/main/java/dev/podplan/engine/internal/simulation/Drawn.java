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

    private static final Input[] INPUTS = Input.values();
    private static final int JOB_SLOTS = JobSlot.values().length;

    private final Draws draws;
    private final Uncertain[] ranges = new Uncertain[INPUTS.length];
    private final Input[] uncertain;
    private final double[] values = new double[INPUTS.length];
    private final double[] scores;
    private int run;
    private boolean scored;

    Drawn(RunModel model, Draws draws) {
        this.draws = draws;
        List<Input> varying = new ArrayList<>();
        for (Input input : INPUTS) {
            Uncertain range = model.inputs().get(input);
            ranges[input.ordinal()] = range;
            values[input.ordinal()] = range.median();
            if (!range.isExact()) {
                varying.add(input);
            }
        }
        uncertain = varying.toArray(Input[]::new);
        scores = new double[slots(model.stages().size())];
    }

    static int slots(int jobs) {
        return INPUTS.length + jobs * JOB_SLOTS;
    }

    void begin(int number) {
        run = number;
        scored = false;
        for (Input input : uncertain) {
            double value = ranges[input.ordinal()].at(score(input.ordinal()));
            values[input.ordinal()] = input.unit() == Input.Unit.SHARE ? Math.min(1, value) : value;
        }
    }

    double get(Input input) {
        return values[input.ordinal()];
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
