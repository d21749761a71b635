package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/** Small models with any mix of features, whose failures, saves and cut-offs fall close enough together to collide. */
final class RandomModels {
    private static final double NEVER = Double.POSITIVE_INFINITY;
    private static final int[] SIZES = {16, 8, 2};

    private final SplittableRandom random;
    private final int spares;

    private RandomModels(long seed) {
        random = new SplittableRandom(seed);
        spares = chance(0.3) ? random.nextInt(1, 4) : 0;
    }

    static RunModel of(long seed) {
        return new RandomModels(seed).model();
    }

    private RunModel model() {
        List<Stage> stages = new ArrayList<>();
        for (int i = random.nextInt(1, 4); i > 0; i--) {
            stages.add(chance(0.25) ? timed("job " + i) : train("job " + i, stages.isEmpty()));
        }
        boolean spot = chance(0.25);
        FailurePolicy policy = policy(spot);
        Tariff tariff = new Tariff(
                Map.of(
                        CostLine.ON_DEMAND, new Money(66),
                        CostLine.SPOT, new Money(21),
                        CostLine.EBS, new Money(0.3),
                        CostLine.STORAGE, new Money(4),
                        CostLine.CONTROLLER, new Money(0.2)),
                Map.of(CostLine.RESERVATION, new Money(spot ? 0 : 5000)),
                chance(0.3) ? 0.1 : 0);
        return new RunModel(
                stages,
                Optional.empty(),
                timeline(spot),
                spares,
                chance(0.3) ? between(10, 500) : 0,
                assumptions(policy),
                policy,
                tariff,
                between(5000, 50_000),
                new Money(between(2000, 20_000)),
                1,
                true);
    }

    private Stage timed(String name) {
        int nodes = random.nextInt(1, 17);
        return new Stage.Timed(name, uncertain(100, 5000), sometimes(0.3, 0.05, 0.5), nodes);
    }

    private Stage train(String name, boolean first) {
        long steps = random.nextInt(1, 200);
        long every = chance(0.1) ? 1 : random.nextInt(1, chance(0.1) ? 300 : 30);
        CheckpointMode mode = CheckpointMode.values()[random.nextInt(CheckpointMode.values().length)];
        long durableEvery = mode == CheckpointMode.TIERED ? every * random.nextInt(1, 6) : every;
        var background = new Checkpointing.Background(uncertain(1, 20), sometimes(0.6, 0.05, 0.3), uncertain(1, 10));
        Uncertain step = uncertain(5, 60);
        int most = chance(0.2) ? 8 : 16;
        List<Pace> paces = new ArrayList<>();
        for (int size : SIZES) {
            int nodes = Math.min(size, most);
            Saves saves = new Saves(mode, every, durableEvery, uncertain(5, 300), sometimes(0.9, 5, 200), background);
            paces.add(new Pace(nodes, random.nextInt(1, 3), step.times(Math.pow(16.0 / nodes, 0.8)), saves));
        }
        return new Stage.Train(
                name,
                first && chance(0.2) ? random.nextLong(steps) : 0,
                steps,
                chance(0.5),
                chance(0.5) ? uncertain(0.8, 1.6) : Uncertain.exactly(1),
                paces);
    }

    private List<Window> timeline(boolean spot) {
        List<Window> windows = new ArrayList<>();
        if (spot) {
            windows.add(new Window(
                    0, NEVER, Window.Entry.SETUP, 0, 0, SIZES[0] + spares, 0, SIZES[0], 0, Optional.empty()));
        }
        double at = 0;
        int count = spot || chance(0.3) ? 0 : random.nextInt(1, 6);
        for (int i = 0; i <= count; i++) {
            Window.Entry entry = Window.Entry.SETUP;
            if (i == 0 && !spot && chance(0.15)) {
                entry = Window.Entry.RUNNING;
            } else if (i > 0 && chance(0.3)) {
                entry = Window.Entry.RESIZE;
            } else if (!spot && chance(0.5)) {
                at += between(0, 3000);
            }
            int pace = i == count || chance(0.6) ? 0 : random.nextInt(SIZES.length);
            int nodes = SIZES[pace] + spares;
            int reserved = i == count || chance(0.2) ? 0 : (chance(0.7) ? nodes : random.nextInt(nodes));
            double closes = i == count ? NEVER : at + between(100, 5000);
            int few = SIZES.length - 1;
            Optional<Window> meanwhile = Optional.of(new Window(
                            at, closes, Window.Entry.SETUP, reserved, 0, 0, few, SIZES[few], 0, Optional.empty()))
                    .filter(alone -> reserved < nodes && reserved >= SIZES[few] + spares);
            windows.add(new Window(at, closes, entry, reserved, nodes - reserved, 0, pace, SIZES[pace], 0, meanwhile));
            at = closes;
        }
        return windows;
    }

    private FailurePolicy policy(boolean spot) {
        Recovery recovery =
                chance(0.5) ? Recovery.RESTART : (spot || chance(0.5) ? Recovery.CHECKPOINTLESS : Recovery.ELASTIC);
        double[] faults =
                random.doubles(random.nextInt(1, 12), 0, 20_000).sorted().toArray();
        double[] changes = DoubleStream.concat(DoubleStream.of(0), random.doubles(7, 0, 20_000))
                .sorted()
                .toArray();
        int[] capacity =
                random.ints(changes.length, 0, 3).map(level -> 20 * level).toArray();
        capacity[random.nextInt(capacity.length)] = 20;
        boolean clusterPerJob = chance(0.2);
        return new FailurePolicy(
                recovery,
                chance(0.7) ? 1 : between(0.5, 2),
                // A fleet of one node, so that every job meets every fault.
                maybe(0.15, new FailurePolicy.FaultTrace(faults, 20_000, 1)),
                maybe(
                        0.2,
                        new WeeklyHours(
                                random.doubles(40, -1000, 60_000).sorted().toArray())),
                clusterPerJob,
                chance(0.2) ? random.nextInt(1, 5) : 0,
                clusterPerJob && !spot && chance(0.5) ? between(1500, 5000) : NEVER,
                spot
                        ? new FailurePolicy.Spot(
                                chance(0.8),
                                120,
                                chance(0.4) ? between(500, 3000) : NEVER,
                                maybe(0.3, new SpotTrace(changes, capacity, 20_000)))
                        : FailurePolicy.Spot.NONE);
    }

    private Assumptions assumptions(FailurePolicy policy) {
        Map<Assumption, Uncertain> assumptions = new EnumMap<>(Assumption.class);
        // On 16 nodes a rate of 5,400 is a failure every 1,000 seconds.
        assumptions.put(Assumption.RATE, chance(0.1) ? uncertain(10_000, 30_000) : sometimes(0.9, 200, 6000));
        assumptions.put(Assumption.DETECT, sometimes(0.9, 10, 200));
        assumptions.put(Assumption.REPLACE, sometimes(0.9, 100, 2500));
        assumptions.put(Assumption.REPLACE_SHARE, chance(0.3) ? Uncertain.exactly(1) : uncertain(0.2, 0.9));
        assumptions.put(Assumption.RESTART, sometimes(0.9, 10, 300));
        assumptions.put(Assumption.HANG_SHARE, sometimes(0.3, 0.1, 0.5));
        assumptions.put(Assumption.HANG_TIMEOUT, uncertain(200, 900));
        assumptions.put(Assumption.SWAP, uncertain(10, 200));
        assumptions.put(Assumption.RESPONSE, sometimes(0.2, 50, 900));
        assumptions.put(Assumption.STRAGGLERS, sometimes(0.2, 0.01, 0.1));
        assumptions.put(Assumption.ROLLBACK_EVERY, sometimes(0.25, 1000, 10_000));
        assumptions.put(Assumption.ROLLBACK_STEPS, uncertain(1, 30));
        assumptions.put(Assumption.FAST_RESTART, uncertain(10, 100));
        assumptions.put(
                Assumption.REPLICA_COST, sometimes(policy.recovery() == Recovery.CHECKPOINTLESS ? 1 : 0, 0.01, 0.1));
        assumptions.put(Assumption.MEMORY_LOSS, sometimes(0.7, 0.05, 0.5));
        assumptions.put(Assumption.RESUBMIT, uncertain(500, 30_000));
        assumptions.put(Assumption.SETUP, sometimes(0.8, 10, 600));
        assumptions.put(Assumption.HEALTH_CHECK, sometimes(0.2, 10, 600));
        assumptions.put(Assumption.RESIZE, uncertain(10, 300));
        assumptions.put(Assumption.IDLE_AFTER, sometimes(0.3, 100, 5000));
        assumptions.put(Assumption.ON_DEMAND_WAIT, sometimes(0.4, 100, 2500));
        assumptions.put(Assumption.SPOT_LIFE, uncertain(500, 5000));
        assumptions.put(Assumption.SPOT_WAIT, uncertain(100, 2000));
        return new Assumptions(assumptions);
    }

    private Uncertain uncertain(double least, double most) {
        double value = between(least, most);
        return chance(0.7) ? Uncertain.exactly(value) : Uncertain.range(chance(0.2) ? 0 : value / 1.5, value);
    }

    private Uncertain sometimes(double share, double least, double most) {
        return chance(share) ? uncertain(least, most) : Uncertain.exactly(0);
    }

    private <T> Optional<T> maybe(double share, T value) {
        return chance(share) ? Optional.of(value) : Optional.empty();
    }

    private double between(double least, double most) {
        return random.nextDouble(least, most);
    }

    private boolean chance(double share) {
        return random.nextDouble() < share;
    }
}
