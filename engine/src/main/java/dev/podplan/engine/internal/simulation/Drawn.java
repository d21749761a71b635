package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The values that the run being played drew for its assumptions. */
final class Drawn {
    /** What each job draws. A save and a load share one score, since the same storage sets both. */
    enum JobSlot {
        STEP,
        FIELD_FACTOR,
        STORAGE,
        STALL,
        SLOWDOWN,
        START_OVER
    }

    /** Predicted step times share one score, since one cluster and one stack make their errors alike. */
    private static final String PREDICTED_STEP = "predicted step time";

    /** So do field factors: it is one team that runs all the jobs, and one that is slow at one is slow at the next. */
    private static final String FIELD_FACTOR = "field factor";

    private static final Assumption[] ASSUMPTIONS = Assumption.values();
    private static final JobSlot[] JOB_SLOTS = JobSlot.values();

    private record Varying(Assumption assumption, Uncertain range, IntToDoubleFunction scores) {}

    /** One slot of one job. It keeps its last value, since each copy of the job asks for the same one. */
    private static final class JobDraw {
        private final IntToDoubleFunction scores;
        private @Nullable Uncertain lastRange;
        private int lastRun = -1;
        private double score;
        private double last;

        JobDraw(IntToDoubleFunction scores) {
            this.scores = scores;
        }

        @SuppressWarnings("ReferenceEquality") // An equal range that is another object only costs one more exponential.
        double in(int run, Uncertain range) {
            if (run != lastRun) {
                lastRun = run;
                lastRange = null;
                score = scores.applyAsDouble(run);
            }
            if (range != lastRange) {
                lastRange = range;
                last = range.at(score);
            }
            return last;
        }
    }

    private final Varying[] varying;
    private final double[] values = new double[ASSUMPTIONS.length];

    /** By job and slot. */
    private final JobDraw[][] jobDraws;

    private int run;

    Drawn(RunModel model, Draws draws) {
        List<Varying> ranges = new ArrayList<>();
        for (Assumption assumption : ASSUMPTIONS) {
            Uncertain range = model.assumptions().get(assumption);
            values[assumption.ordinal()] = range.median();
            if (!range.isExact()) {
                ranges.add(new Varying(assumption, range, draws.scores(assumption.path())));
            }
        }
        varying = ranges.toArray(Varying[]::new);
        // Copies of different sizes may differ in whether their step is measured, and then in its draw.
        Map<List<String>, JobDraw[]> ofCopies = new HashMap<>();
        jobDraws = model.stages().stream()
                .map(job -> ofCopies.computeIfAbsent(
                        List.of(job.name(), name(job, JobSlot.STEP, model.stages())),
                        key -> Arrays.stream(JOB_SLOTS)
                                .map(slot -> new JobDraw(draws.scores(name(job, slot, model.stages()))))
                                .toArray(JobDraw[]::new)))
                .toArray(JobDraw[][]::new);
    }

    void begin(int number) {
        run = number;
        for (Varying one : varying) {
            double value = one.range().at(one.scores().applyAsDouble(run));
            values[one.assumption().ordinal()] =
                    one.assumption().unit() == Assumption.Unit.SHARE ? Math.min(1, value) : value;
        }
    }

    double get(Assumption assumption) {
        return values[assumption.ordinal()];
    }

    double get(Uncertain range, int job, JobSlot slot) {
        return range.isExact() ? range.median() : jobDraws[job][slot.ordinal()].in(run, range);
    }

    private static String name(Stage job, JobSlot slot, List<Stage> jobs) {
        if (slot == JobSlot.FIELD_FACTOR) {
            return FIELD_FACTOR;
        }
        if (slot != JobSlot.STEP || !(job instanceof Stage.Train train)) {
            return name(job.name(), slot);
        }
        // A measured job that is already done is no longer among the jobs, but its draw still has its name.
        return train.stepDrawnWith()
                .map(measured -> jobs.stream()
                        .filter(other -> other.name().equals(measured))
                        .findFirst()
                        .map(other -> name(other, slot, jobs))
                        .orElse(name(measured, slot)))
                .orElse(train.predicted() ? PREDICTED_STEP : name(job.name(), slot));
    }

    private static String name(String job, JobSlot slot) {
        return "jobs." + job + "." + slot.name();
    }
}
