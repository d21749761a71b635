package dev.podplan.engine.internal.simulation;

import dev.podplan.engine.internal.result.HourLine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The reference for one run: windows, waits, setups and the bill, with {@link StepByStepJob} for the training. It shares
 * only its random numbers with the simulator.
 */
final class StepByStep {
    static final double NEVER = Double.POSITIVE_INFINITY;

    final RunModel model;
    final Drawn drawn;
    final StepByStepFaults faults;
    final Map<HourLine, Double> lines = new EnumMap<>(HourLine.class);
    /** What happened in the run, so that a test can show what its models have covered. */
    final Set<String> seen = new TreeSet<>();

    double now;
    int interruptions;
    int job;
    double onDemandNodeSeconds;
    double spotNodeSeconds;
    double heldNodeSeconds;
    double firstSetup = NEVER;
    double idle;
    /** How many times slower than at full size the job in hand is. Its hours count that much less towards the stop. */
    double slower = 1;

    private final Map<Luck.Source, Luck> luck = new EnumMap<>(Luck.Source.class);
    private final Luck pool;
    private final int number;
    private final List<StepByStepJob> training = new ArrayList<>();
    private final double[] timedLeft;
    private final double allowed;
    private double held;
    private int attempts;
    /** The window whose nodes are being paid for, and how many of them. */
    private Window paying;

    private int paidNodes;

    StepByStep(RunModel model, Draws draws, int run) {
        this.model = model;
        drawn = new Drawn(model, draws);
        drawn.begin(run);
        number = run;
        for (Luck.Source source : Luck.Source.values()) {
            luck.put(source, Luck.ofJobs(model, draws, source));
        }
        pool = Luck.ofSpotPool(draws);
        pool.begin(run, 0);
        Arrays.stream(HourLine.values()).forEach(line -> lines.put(line, 0.0));
        int jobs = model.stages().size();
        double calm = model.importSeconds() + setup() * (model.policy().clusterPerJob() ? jobs : 1);
        double trainingSeconds = 0;
        for (int i = 0; i < jobs; i++) {
            training.add(model.stages().get(i) instanceof Stage.Train ? new StepByStepJob(this, i) : null);
            calm += training.get(i) == null ? 0 : training.get(i).calmSeconds();
            trainingSeconds += training.get(i) == null ? 0 : training.get(i).trainingSeconds();
        }
        timedLeft = new double[jobs];
        for (int i = 0; i < jobs; i++) {
            if (model.stages().get(i) instanceof Stage.Timed timed) {
                timedLeft[i] = drawn.get(timed.seconds(), i, Drawn.JobSlot.STEP)
                        + drawn.get(timed.shareOfTraining(), i, Drawn.JobSlot.STEP) * trainingSeconds;
                calm += timedLeft[i];
            }
        }
        allowed = 20 * calm;
        faults = new StepByStepFaults(this);
        beginJob();
        play();
    }

    private void beginJob() {
        attempts = 0;
        if (!finished()) {
            luck.values().forEach(source -> source.begin(number, job));
            faults.beginJob();
        }
    }

    boolean finished() {
        return job == model.stages().size();
    }

    double get(Assumption assumption) {
        return drawn.get(assumption);
    }

    Luck luck(Luck.Source source) {
        return luck.get(source);
    }

    private void play() {
        Window standing = null;
        double arrives = 0;
        Window before = null;
        for (Window window : model.timeline()) {
            if (!going()) {
                return;
            }
            boolean kept = before != null
                    && window.entry() == Window.Entry.SETUP
                    && before.closes() == window.opens()
                    && 0 < window.onDemand()
                    && window.onDemand() <= before.onDemand();
            before = window;
            if (window.spot() > 0) {
                rideSpot(window);
                continue;
            }
            standing = window.entry() == Window.Entry.SETUP ? null : standing;
            boolean asks = window.entry() == Window.Entry.SETUP
                    ? window.onDemand() > 0 && !kept
                    : standing != null && window.onDemand() > standing.onDemand();
            boolean stillWaiting = kept || (window.entry() == Window.Entry.RESIZE && standing == null);
            arrives = Math.max(stillWaiting ? arrives : now, window.opens())
                    + (asks ? get(Assumption.ON_DEMAND_WAIT) : 0);
            if (kept) {
                seen.add("on-demand nodes kept");
            }
            if (window.meanwhile().filter(this::hasItsNodes).isPresent()
                    && arrives > Math.max(now, window.opens()) + firstSetupOrLater()) {
                seen.add("reserved nodes work meanwhile");
                waitUntil(window.opens());
                hold(window.meanwhile().get(), Math.min(arrives, window.closes()), firstSetupOrLater());
                standing = null;
            }
            if (!going()) {
                return;
            }
            if (!hasItsNodes(window)) {
                seen.add("too few nodes");
                standing = null;
                continue;
            }
            if (arrives >= window.closes()) {
                seen.add("window missed");
                continue;
            }
            if (standing != null) {
                seen.add("resize");
                pay(window, Math.min(standing.nodes(), window.nodes()), Math.max(0, arrives - now));
            } else if (firstSetup < now) {
                seen.add(window.closes() == NEVER ? "tail" : "gap");
            }
            waitUntil(arrives);
            boolean running = window.entry() == Window.Entry.RUNNING;
            hold(
                    window,
                    window.closes(),
                    running ? 0 : (standing != null ? get(Assumption.RESIZE) : firstSetupOrLater()));
            standing = going() && hasItsNodes(window) ? window : null;
        }
    }

    private boolean hasItsNodes(Window window) {
        return model.stages().get(job).nodes(window.pace()) <= window.working();
    }

    private void rideSpot(Window window) {
        FailurePolicy.Spot spot = model.policy().spot();

        double phase = spot.trace()
                .map(trace -> pool.stream().nextDouble() * trace.lengthSeconds())
                .orElse(0.0);
        while (going()) {
            double opens;
            double closes;
            if (spot.trace().isPresent()) {
                seen.add("spot trace");
                opens = nextTime(spot.trace().get(), window.spot(), true, now + phase) - phase;
                closes = nextTime(spot.trace().get(), window.spot(), false, opens + phase) - phase;
            } else {
                opens = now + pool.exponential() * get(Assumption.SPOT_WAIT);
                closes = opens + pool.exponential() * get(Assumption.SPOT_LIFE);
            }
            if (opens - now > spot.fallbackSeconds()) {
                seen.add("fall-back");
                waitUntil(now + spot.fallbackSeconds());
                return;
            }
            waitUntil(opens);
            hold(window, closes, firstSetupOrLater());
            if (going()) {
                interruptions++;
                resubmitted(NEVER);
            }
        }
    }

    /** The first time from {@code from} on at which a repeating trace has, or lacks, enough nodes. */
    private static double nextTime(SpotTrace trace, int needed, boolean enough, double from) {
        double lap = Math.floor(from / trace.lengthSeconds()) * trace.lengthSeconds();
        int count = trace.seconds().length;
        for (int i = 0; i < 3 * count; i++) {
            double begins = lap + Math.floorDiv(i, count) * trace.lengthSeconds() + trace.seconds()[i % count];
            double ends = lap + Math.floorDiv(i + 1, count) * trace.lengthSeconds() + trace.seconds()[(i + 1) % count];
            if (ends > from + 1e-6 && enough == (trace.nodes()[i % count] >= needed)) {
                return Math.max(from, begins);
            }
        }
        return NEVER;
    }

    private void hold(Window window, double closes, double firstSeconds) {
        firstSetup = Math.min(firstSetup, now);
        faults.restock();
        boolean ownCluster = model.policy().clusterPerJob();
        paying = window;
        for (boolean first = true; going() && hasItsNodes(window); first = false) {
            int needed = model.stages().get(job).nodes(window.pace()) + model.spares();
            paidNodes = ownCluster ? Math.min(window.nodes(), needed) : window.nodes();
            if (first) {
                spend(HourLine.SETUP, firstSeconds, closes);
            } else if (ownCluster) {
                seen.add("cluster per job");
                waitUntil(Math.min(closes, now + (window.onDemand() > 0 ? get(Assumption.ON_DEMAND_WAIT) : 0)));
                spend(HourLine.SETUP, setup(), closes);
            }
            double stopped = now + model.policy().longestJobSeconds();
            if (!work(window, Math.min(closes, stopped), first && window.entry() == Window.Entry.RUNNING)) {
                if (stopped < closes) {
                    seen.add("longest job");
                    spend(HourLine.LOST_WORK, NEVER, stopped);
                    continue;
                }
                if (window.spot() > 0) {
                    spend(HourLine.LOST_WORK, NEVER, closes);
                }
                return;
            }
            job++;
            beginJob();
        }
        if (finished()) {
            idle = get(Assumption.IDLE_AFTER);
            pay(window, window.nodes(), window.onDemand() == window.nodes() ? idle : Math.min(idle, closes - now));
        }
    }

    private boolean work(Window window, double closes, boolean running) {
        if (training.get(job) != null) {
            boolean done = training.get(job).train(window, closes, running);
            slower = 1;
            return done;
        }
        timedLeft[job] -= spend(HourLine.NOT_TRAINING, timedLeft[job], closes);
        seen.add(timedLeft[job] > 0 ? "timed job paused" : "timed job");
        return timedLeft[job] == 0;
    }

    private double setup() {
        return get(Assumption.SETUP) + get(Assumption.HEALTH_CHECK);
    }

    private double firstSetupOrLater() {
        return setup() + (firstSetup == NEVER ? model.importSeconds() : 0);
    }

    boolean going() {
        return !finished() && held < allowed - 1e-6;
    }

    /** How long the nodes can still be held. */
    double room(double closes) {
        return Math.max(0, Math.min(closes - now, (allowed - held) * slower));
    }

    /** Holds the nodes for this long, or for as long as they can be held, and returns for how long that was. */
    double spend(HourLine line, double seconds, double closes) {
        double spent = Math.min(seconds, room(closes));
        now += spent;
        held += spent / slower;
        lines.merge(line, spent, Double::sum);
        pay(paying, paidNodes, spent);
        return spent;
    }

    void move(HourLine from, HourLine to, double seconds) {
        lines.merge(from, -seconds, Double::sum);
        lines.merge(to, seconds, Double::sum);
    }

    private void waitUntil(double time) {
        lines.merge(HourLine.WAITING, Math.max(0, time - now), Double::sum);
        now = Math.max(now, time);
    }

    private void pay(Window window, int nodes, double seconds) {
        heldNodeSeconds += nodes * seconds;
        spotNodeSeconds += window.spot() > 0 ? nodes * seconds : 0;
        onDemandNodeSeconds += window.spot() > 0 ? 0 : Math.max(0, nodes - window.reserved()) * seconds;
    }

    /** Uses up an attempt, and waits for a resubmission if it was the last. */
    boolean resubmitted(double closes) {
        if (++attempts != model.policy().attempts()) {
            return false;
        }
        attempts = 0;
        if (going()) {
            seen.add("resubmission");
            waitUntil(Math.min(closes, now + get(Assumption.RESUBMIT)));
        }
        return true;
    }
}
