package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Tariff;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One training job on ten nodes at $1 a node-second, to which a test adds only what it is about. */
final class Sketch {
    static final double NEVER = Double.POSITIVE_INFINITY;
    static final int NODES = 10;

    private final long steps;
    private final double stepSeconds;
    private final List<Window> windows = new ArrayList<>();
    private final List<Stage> later = new ArrayList<>();
    private Saves saves;
    private Assumptions assumptions = new Assumptions(Map.of(Assumption.REPLACE_SHARE, Uncertain.exactly(1)));
    private int spares;
    private double fieldFactor = 1;
    private double onDemandChance = 1;
    private double deadlineSeconds = NEVER;
    private Recovery recovery = Recovery.RESTART;
    private double shape = 1;
    private Optional<FailurePolicy.FaultTrace> trace = Optional.empty();
    private int attempts;
    private FailurePolicy.Spot spot = FailurePolicy.Spot.NONE;

    /** Blocking saves, and loads that take no time. */
    Sketch(long steps, double stepSeconds, long every, double saveSeconds) {
        this.steps = steps;
        this.stepSeconds = stepSeconds;
        saves = new Saves(
                CheckpointMode.SHARDED,
                every,
                every,
                Uncertain.exactly(saveSeconds),
                Uncertain.exactly(0),
                Checkpointing.Background.NONE);
    }

    /** The save time becomes that of a background write, after a stall of {@code blocked} seconds. */
    Sketch background(CheckpointMode mode, double blocked, long durableEvery) {
        Uncertain stall = Uncertain.exactly(blocked);
        saves = new Saves(
                mode,
                saves.every(),
                durableEvery,
                saves.writeSeconds(),
                saves.loadSeconds(),
                new Checkpointing.Background(stall, Uncertain.exactly(0), stall));
        return this;
    }

    Sketch fieldFactor(double factor) {
        fieldFactor = factor;
        return this;
    }

    Sketch onDemandChance(double chance, double deadline) {
        onDemandChance = chance;
        deadlineSeconds = deadline;
        return this;
    }

    /** The job no longer saves when spot's notice comes. */
    Sketch withoutHandler() {
        spot = new FailurePolicy.Spot(false, spot.noticeSeconds(), NEVER, Optional.empty());
        return this;
    }

    Sketch load(double seconds) {
        saves = saves.withTimes(saves.writeSeconds(), Uncertain.exactly(seconds));
        return this;
    }

    Sketch with(Assumption assumption, double value) {
        assumptions = assumptions.with(assumption, Uncertain.exactly(value));
        return this;
    }

    Sketch mtbf(double seconds) {
        return with(Assumption.RATE, 86_400_000 / seconds / NODES);
    }

    Sketch weibull(double gapShape) {
        shape = gapShape;
        return this;
    }

    Sketch failingAt(double... seconds) {
        return replaying(new FailurePolicy.FaultTrace(seconds, 1e9, NODES));
    }

    Sketch replaying(FailurePolicy.FaultTrace faults) {
        trace = Optional.of(faults);
        return this;
    }

    Sketch recovery(Recovery kind) {
        recovery = kind;
        return this;
    }

    Sketch spares(int count) {
        spares = count;
        return this;
    }

    Sketch attempts(int count) {
        attempts = count;
        return this;
    }

    Sketch spot(double notice, double life, double wait) {
        spot = new FailurePolicy.Spot(true, notice, NEVER, Optional.empty());
        return window(new Window(0, NEVER, Window.Entry.SETUP, 0, 0, NODES, 0, NODES, 0, Optional.empty()))
                .with(Assumption.SPOT_LIFE, life)
                .with(Assumption.SPOT_WAIT, wait);
    }

    /** On-demand nodes follow the last window, unless it never closes. */
    Sketch window(Window window) {
        windows.add(window);
        return this;
    }

    Sketch reserved(double from, double cutoff) {
        return window(new Window(from, cutoff, Window.Entry.SETUP, NODES, 0, 0, 0, NODES, 0, Optional.empty()));
    }

    /** On-demand nodes on which the job runs at this pace, however few they are. */
    static Window onDemand(double from, double until, Window.Entry entry, int nodes, int pace) {
        return new Window(from, until, entry, 0, nodes, 0, pace, NODES, 0, Optional.empty());
    }

    Sketch thenTimed(double seconds) {
        later.add(new Stage.Timed("timed", Uncertain.exactly(seconds), Uncertain.exactly(0), 1));
        return this;
    }

    Outcome once() {
        return run(1);
    }

    Outcome run(int runs) {
        return Simulator.run(model(), Draws.fresh(1, runs), Workers.single());
    }

    RunModel model() {
        List<Window> timeline = new ArrayList<>(windows);
        double last = windows.isEmpty() ? 0 : windows.get(windows.size() - 1).closes();
        if (last < NEVER) {
            timeline.add(onDemand(last, NEVER, Window.Entry.SETUP, NODES + spares, 0));
        }
        List<Stage> stages = new ArrayList<>(later);
        stages.add(
                0,
                new Stage.Train(
                        "train",
                        0,
                        steps,
                        false,
                        Uncertain.exactly(fieldFactor),
                        List.of(new Pace(NODES, 2, Uncertain.exactly(stepSeconds), saves))));
        Money rate = new Money(3600);
        return new RunModel(
                stages,
                Optional.empty(),
                timeline,
                spares,
                0,
                assumptions,
                new FailurePolicy(recovery, shape, trace, Optional.empty(), false, attempts, NEVER, spot),
                new Tariff(Map.of(CostLine.ON_DEMAND, rate, CostLine.SPOT, rate), Map.of(), 0),
                deadlineSeconds,
                new Money(NEVER),
                onDemandChance,
                true);
    }
}
