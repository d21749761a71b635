package dev.podplan.scenarios.internal.logs;

import dev.podplan.engine.internal.calibration.Steady;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Times logged step by step: each step once, however many ranks print it, and a fair sample where they are too many. */
final class Series {
    private static final int MAX_KEPT = 1 << 16;
    /** How many steps late a rank's line may come and still be known as a repeat. */
    private static final int REMEMBERED = 4096;
    /** Ranks agree on a step's time; a repeat further off than this belongs to another run. */
    private static final double AGREEMENT = 1.1;

    private final Map<Long, Double> recent = new LinkedHashMap<>();
    private final List<Double> kept = new ArrayList<>();
    private final SplittableRandom random = new SplittableRandom(1);
    private double keptShare = 1;
    private long count;
    private long conflicts;
    private long lastStep;
    private boolean cold;

    void add(long step, double time) {
        if (!(time > 0) || Double.isInfinite(time)) {
            return;
        }
        lastStep = Math.max(lastStep, step);
        Double earlier = recent.putIfAbsent(step, time);
        if (earlier != null) {
            conflicts += step > 1 && Math.max(earlier / time, time / earlier) > AGREEMENT ? 1 : 0;
            return;
        }
        if (recent.size() > REMEMBERED) {
            recent.remove(recent.keySet().iterator().next());
        }
        cold |= count++ == 0 && step <= 1;
        // Sampling at random, since taking every nth step could fall in time with the saves.
        if (random.nextDouble() < keptShare) {
            kept.add(time);
        }
        if (kept.size() == MAX_KEPT) {
            kept.removeIf(unused -> random.nextBoolean());
            keptShare /= 2;
        }
    }

    long count() {
        return count;
    }

    long lastStep() {
        return lastStep;
    }

    boolean onlyFirstStep() {
        return cold && count == 1;
    }

    boolean mixesRuns() {
        return conflicts > Math.max(2, count / 4);
    }

    Steady steady() {
        return Steady.of(kept.stream().mapToDouble(Double::doubleValue).toArray(), cold);
    }
}
