package dev.podplan.benchmarks.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.simulation.FailurePolicy;
import dev.podplan.engine.internal.simulation.Pace;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.simulation.Window;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Thirty days of training under Poisson failures, which spare the recovery. Times are in seconds. */
final class Work {
    static final double MTBF = 8 * 3600;
    static final double INTERVAL = 1800;
    static final double SAVE = 60;
    static final double RECOVERY = 1200;
    static final int SAVES = 30 * 48;
    static final double PERIOD = INTERVAL + SAVE;

    private static final int NODES = 750;
    private static final long STEPS_PER_SAVE = 180;
    private static final double NEVER = Double.POSITIVE_INFINITY;

    private Work() {}

    /** The work as a plan on on-demand nodes. */
    static RunModel model() {
        return model(
                Uncertain.exactly(INTERVAL / STEPS_PER_SAVE),
                Map.of(
                        Assumption.RATE, Uncertain.exactly(1000 * Seconds.DAY / MTBF / NODES),
                        Assumption.DETECT, Uncertain.exactly(RECOVERY)));
    }

    /** Much the same work as a scenario would state it: each run draws its step time, its rate and its recovery. */
    static RunModel modelWithRanges() {
        return model(
                Uncertain.range(9, 11),
                Map.of(
                        Assumption.RATE, Uncertain.range(2, 6.4),
                        Assumption.DETECT, Uncertain.range(90, 420),
                        Assumption.REPLACE, Uncertain.range(600, 2400),
                        Assumption.REPLACE_SHARE, Uncertain.exactly(0.75),
                        Assumption.RESTART, Uncertain.range(180, 540)));
    }

    private static RunModel model(Uncertain step, Map<Assumption, Uncertain> assumptions) {
        Saves saves = new Saves(
                CheckpointMode.SHARDED,
                STEPS_PER_SAVE,
                STEPS_PER_SAVE,
                Uncertain.exactly(SAVE),
                Uncertain.exactly(0),
                Checkpointing.Background.NONE);
        return new RunModel(
                List.of(new Stage.Train(
                        "train",
                        0,
                        SAVES * STEPS_PER_SAVE,
                        false,
                        Uncertain.exactly(1),
                        List.of(new Pace(NODES, 1, step, saves)))),
                Optional.empty(),
                List.of(new Window(0, NEVER, Window.Entry.SETUP, 0, NODES, 0, 0, NODES, 0, Optional.empty())),
                0,
                0,
                new Assumptions(assumptions),
                FailurePolicy.PLAIN,
                new Tariff(Map.of(CostLine.ON_DEMAND, new Money(1)), Map.of(), 0),
                NEVER,
                new Money(NEVER),
                1,
                true);
    }
}
