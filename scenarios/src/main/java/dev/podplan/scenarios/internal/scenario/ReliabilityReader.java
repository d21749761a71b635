package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.purchase.Buying;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Reliability;
import dev.podplan.engine.internal.simulation.Behaviour;
import dev.podplan.engine.internal.simulation.Input;
import dev.podplan.engine.internal.simulation.Recovery;
import dev.podplan.engine.internal.simulation.SpotTrace;
import dev.podplan.engine.internal.simulation.WeeklyHours;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.catalog.PlatformSpec.Feature;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the {@code failures} and {@code spot} blocks. */
final class ReliabilityReader {
    /** Who starts a job again after a failure. */
    enum Resume {
        AUTO,
        MANUAL
    }

    private static final double MOST_SLOWDOWN = 0.95;
    private static final double SHORTEST_MEAN_GAP_SECONDS = 60;

    private final Context context;
    private final Section failures;

    ReliabilityReader(Context context) {
        this.context = context;
        this.failures = context.root().section("failures");
    }

    Reliability read(Cluster cluster, Buying buying) {
        Optional<Behaviour.FaultTrace> trace = TraceReader.faults(context, failures);
        if (failures.has("trace") && failures.has("rate")) {
            failures.reject("rate", "cannot be given with a trace, which sets the failures itself. Keep one.");
        }
        context.inputIf(!failures.has("trace"), failures, Input.RATE);
        double shape = failures.optional(
                        "weibull_shape",
                        Quantities.NUMBER.where(
                                value -> value >= 0.3 && value <= 5, "must be from 0.3 to 5; 1 is Poisson."))
                .orElse(1.0);
        detection();
        Stream.of(Input.REPLACE, Input.REPLACE_SHARE, Input.RESTART).forEach(input -> context.input(failures, input));
        // Advice tries spares where the scenario has none, so the swap time is always at hand.
        context.input(failures, Input.SWAP);
        if (cluster.spares().fixed().orElse(1) == 0) {
            failures.forget(Input.SWAP.key());
        }
        context.inputIf(context.platform().attempts() > 0, failures, Input.RESUBMIT);
        context.optionalInput(failures, Input.STRAGGLERS);
        context.inputIf(context.optionalInput(failures, Input.ROLLBACK_EVERY), failures, Input.ROLLBACK_STEPS);
        Recovery recovery = recovery(buying);
        Behaviour behaviour = new Behaviour(
                recovery,
                shape,
                trace,
                person(),
                context.platform().has(Feature.CLUSTER_PER_JOB),
                context.platform().attempts(),
                spot(buying));
        for (Input slowdown : List.of(Input.STRAGGLERS, Input.REPLICA_COST)) {
            if (context.inputs().get(slowdown).at(Uncertain.Z99) > MOST_SLOWDOWN) {
                failures.reject(
                        slowdown.key(),
                        "could take nearly all the throughput. Give a smaller share or a narrower range.");
            }
        }
        if (context.inputs().get(Input.ROLLBACK_EVERY).p90() > 0) {
            notTooOften(failures, Input.ROLLBACK_EVERY);
        }
        return new Reliability(
                context.inputs(), behaviour, failures.has("restart") ? Optional.empty() : Optional.of(large()));
    }

    /** Reads what matters only once the jobs' checkpoint modes are known. */
    static void checkJobs(Context context, Reliability reliability, List<Job> jobs) {
        boolean inMemory = reliability.behaviour().recovery() == Recovery.CHECKPOINTLESS
                || jobs.stream()
                        .anyMatch(job -> job instanceof Job.Train train
                                && train.checkpointing().modes().contains(CheckpointMode.TIERED));
        context.inputIf(inMemory, context.root().section("failures"), Input.MEMORY_LOSS);
    }

    /** One {@code detect} covers crashes and hangs alike, unless the scenario tells them apart. */
    private void detection() {
        boolean timeout = failures.has(Input.HANG_TIMEOUT.key());
        boolean hangs = failures.has(Input.HANG_SHARE.key()) || timeout;
        context.input(failures, Input.DETECT, context.usual(hangs ? "failures.detect_crash" : Input.DETECT.path()));
        context.inputIf(hangs, failures, Input.HANG_SHARE);
        context.inputIf(hangs, failures, Input.HANG_TIMEOUT);
    }

    private Optional<WeeklyHours> person() {
        Optional<WeeklyHours> hours = failures.optional("working_hours", Weeks.in(context.zone(), context.start()));
        boolean implied = failures.has(Input.RESPONSE.key()) || hours.isPresent();
        boolean manual = failures.optional("resume", Words.oneOf(Resume.class))
                .map(Resume.MANUAL::equals)
                .orElse(implied);
        context.inputIf(
                manual,
                failures,
                Input.RESPONSE,
                context.usual(hours.isPresent() ? "failures.response_at_work" : Input.RESPONSE.path()));
        return hours.filter(given -> manual);
    }

    private Recovery recovery(Buying buying) {
        Recovery recovery =
                failures.optional("recovery", Words.oneOf(Recovery.class)).orElse(Recovery.RESTART);
        if (recovery != Recovery.RESTART) {
            context.platform()
                    .require(
                            recovery == Recovery.ELASTIC ? Feature.ELASTIC : Feature.CHECKPOINTLESS,
                            Format.word(recovery) + " recovery",
                            failures,
                            "recovery");
        }
        if (recovery == Recovery.ELASTIC && buying.allows(PurchaseKind.SPOT)) {
            failures.reject("recovery", "elastic training cannot be combined with spot nodes. Leave out one of them.");
        }
        context.inputIf(recovery == Recovery.CHECKPOINTLESS, failures, Input.FAST_RESTART);
        context.inputIf(recovery == Recovery.CHECKPOINTLESS, failures, Input.REPLICA_COST);
        return recovery;
    }

    private Behaviour.Spot spot(Buying buying) {
        Section spot = context.root().section("spot");
        boolean used = buying.allows(PurchaseKind.SPOT);
        Optional<SpotTrace> trace = TraceReader.spot(context, spot);
        context.inputIf(used && !spot.has("trace"), spot, Input.SPOT_LIFE);
        context.inputIf(used && !spot.has("trace"), spot, Input.SPOT_WAIT);
        double notice = spot.value("notice", Quantities.SECONDS, context.usual("spot.notice"));
        double fallback = spot.optional("fallback", Quantities.SECONDS).orElse(Double.POSITIVE_INFINITY);
        if (!used) {
            context.root().forget("spot");
            return Behaviour.Spot.NONE;
        }
        if (!spot.has("trace")) {
            notTooOften(spot, Input.SPOT_LIFE);
        }
        return new Behaviour.Spot(notice, fallback, trace);
    }

    private void notTooOften(Section block, Input meanGap) {
        if (context.inputs().get(meanGap).at(-Uncertain.Z99) < SHORTEST_MEAN_GAP_SECONDS) {
            block.reject(meanGap.key(), "can be under a minute, and no run would ever finish. Give a longer time.");
        }
    }

    private Reliability.Large large() {
        Default restart = context.usual("failures.restart_large");
        return new Reliability.Large(
                Integer.parseInt(context.usual("failures.large_above").value()),
                Context.parser(Input.Unit.SECONDS).parse(restart.value()),
                new Setting(
                        List.of("failures", Input.RESTART.key()),
                        restart.value(),
                        restart.origin(),
                        restart.asOf(),
                        restart.source()));
    }
}
