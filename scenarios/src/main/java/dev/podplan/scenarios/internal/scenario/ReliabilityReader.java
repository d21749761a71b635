package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Reliability;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.FailurePolicy;
import dev.podplan.engine.internal.simulation.Recovery;
import dev.podplan.engine.internal.simulation.SpotTrace;
import dev.podplan.engine.internal.simulation.WeeklyHours;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.scenarios.internal.catalog.PlatformSpec.Feature;
import dev.podplan.scenarios.internal.input.Default;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the {@code failures} and {@code spot} blocks. */
final class ReliabilityReader {
    /** Who starts a job again after a failure. */
    enum Resume {
        AUTO,
        MANUAL
    }

    static final String NO_SPOT = "purchase.options leaves out spot";

    private static final String REPLAYED = "a trace is replayed in its place";
    private static final double MOST_SLOWDOWN = 0.95;
    private static final double SHORTEST_MEAN_GAP_SECONDS = 60;

    private final SiteReading reading;
    private final Section failures;

    ReliabilityReader(SiteReading reading) {
        this.reading = reading;
        this.failures = reading.root().section("failures");
    }

    Reliability read(Cluster cluster, PurchaseOptions purchaseOptions) {
        Optional<FailurePolicy.FaultTrace> trace = TraceReader.faults(reading, failures);
        if (failures.has("trace") && failures.has("rate")) {
            failures.reject("rate", "cannot be given with a trace, which sets the failures itself. Keep one.");
        }
        reading.assumptionIf(!failures.has("trace"), REPLAYED, failures, Assumption.RATE);
        double shape = failures.optional(
                        "weibull_shape",
                        Quantities.NUMBER.where(
                                value -> value >= 0.3 && value <= 5, "must be from 0.3 to 5; 1 is Poisson."))
                .orElse(1.0);
        if (failures.has("trace")) {
            failures.noEffect("weibull_shape", REPLAYED);
        }
        detection();
        Stream.of(Assumption.REPLACE, Assumption.REPLACE_SHARE, Assumption.RESTART)
                .forEach(assumption -> reading.assumption(failures, assumption));
        // Advice tries spares where the scenario has none, so the swap time is always at hand.
        reading.assumption(failures, Assumption.SWAP);
        if (cluster.spares().fixed().orElse(1) == 0) {
            failures.noEffect(Assumption.SWAP.key(), "there are no spares");
        }
        reading.assumptionIf(
                reading.platform().attempts() > 0,
                "only AWS Batch runs out of attempts",
                failures,
                Assumption.RESUBMIT);
        reading.optionalAssumption(failures, Assumption.STRAGGLERS);
        reading.assumptionIf(
                reading.optionalAssumption(failures, Assumption.ROLLBACK_EVERY),
                "failures.rollback_every is not given",
                failures,
                Assumption.ROLLBACK_STEPS);
        Recovery recovery = recovery(purchaseOptions);
        FailurePolicy policy = new FailurePolicy(
                recovery,
                shape,
                trace,
                person(),
                reading.platform().has(Feature.CLUSTER_PER_JOB),
                reading.platform().attempts(),
                reading.platform().platform().longestJob().map(Seconds::of).orElse(Double.POSITIVE_INFINITY),
                spot(purchaseOptions));
        for (Assumption slowdown : List.of(Assumption.STRAGGLERS, Assumption.REPLICA_COST)) {
            if (reading.assumptions().get(slowdown).at(Uncertain.Z99) > MOST_SLOWDOWN) {
                failures.reject(
                        slowdown.key(),
                        "could take nearly all the throughput. Give a smaller share or a narrower range.");
            }
        }
        if (reading.assumptions().get(Assumption.ROLLBACK_EVERY).p90() > 0) {
            notTooOften(failures, Assumption.ROLLBACK_EVERY);
        }
        return new Reliability(
                reading.assumptions(),
                policy,
                failures.has("restart") ? Optional.empty() : Optional.of(large()),
                spotNodes(cluster, purchaseOptions));
    }

    /** Reads what matters only once the jobs' checkpoint modes are known. */
    static void checkJobs(SiteReading reading, Reliability reliability, List<Job> jobs) {
        boolean inMemory = reliability.policy().recovery() == Recovery.CHECKPOINTLESS
                || jobs.stream()
                        .anyMatch(job -> job instanceof Job.Train train
                                && train.checkpointing().modes().contains(CheckpointMode.TIERED));
        reading.assumptionIf(
                inMemory,
                "neither tiered checkpoints nor checkpointless recovery are used",
                reading.root().section("failures"),
                Assumption.MEMORY_LOSS);
    }

    /** One {@code detect} covers crashes and hangs alike, unless the scenario tells them apart. */
    private void detection() {
        boolean timeout = failures.has(Assumption.HANG_TIMEOUT.key());
        boolean hangs = failures.has(Assumption.HANG_SHARE.key()) || timeout;
        reading.assumption(
                failures, Assumption.DETECT, reading.usual(hangs ? "failures.detect_crash" : Assumption.DETECT.path()));
        reading.assumptionIf(hangs, "no hangs are stated", failures, Assumption.HANG_SHARE);
        reading.assumptionIf(hangs, "no hangs are stated", failures, Assumption.HANG_TIMEOUT);
    }

    private Optional<WeeklyHours> person() {
        Optional<WeeklyHours> hours = failures.optional("working_hours", Weeks.in(reading.zone(), reading.start()));
        boolean implied = failures.has(Assumption.RESPONSE.key()) || hours.isPresent();
        boolean manual = failures.optional("resume", Words.oneOf(Resume.class))
                .map(Resume.MANUAL::equals)
                .orElse(implied);
        reading.assumptionIf(
                manual,
                "failures.resume is auto",
                failures,
                Assumption.RESPONSE,
                reading.usual(hours.isPresent() ? "failures.response_at_work" : Assumption.RESPONSE.path()));
        if (!manual) {
            failures.noEffect("working_hours", "failures.resume is auto");
        }
        return hours.filter(given -> manual);
    }

    private Recovery recovery(PurchaseOptions purchaseOptions) {
        Recovery recovery =
                failures.optional("recovery", Words.oneOf(Recovery.class)).orElse(Recovery.RESTART);
        if (recovery != Recovery.RESTART) {
            reading.platform()
                    .require(
                            recovery == Recovery.ELASTIC ? Feature.ELASTIC : Feature.CHECKPOINTLESS,
                            Format.word(recovery) + " recovery",
                            failures,
                            "recovery");
        }
        if (recovery == Recovery.ELASTIC && purchaseOptions.allows(PurchaseKind.SPOT)) {
            failures.reject("recovery", "elastic training cannot be combined with spot nodes. Leave out one of them.");
        }
        reading.assumptionIf(
                recovery == Recovery.CHECKPOINTLESS,
                "failures.recovery is not checkpointless",
                failures,
                Assumption.FAST_RESTART);
        reading.assumptionIf(
                recovery == Recovery.CHECKPOINTLESS,
                "failures.recovery is not checkpointless",
                failures,
                Assumption.REPLICA_COST);
        return recovery;
    }

    private FailurePolicy.Spot spot(PurchaseOptions purchaseOptions) {
        Section spot = reading.root().section("spot");
        boolean used = purchaseOptions.allows(PurchaseKind.SPOT);
        Optional<SpotTrace> trace = TraceReader.spot(reading, spot);
        reading.assumptionIf(used && !spot.has("trace"), used ? REPLAYED : NO_SPOT, spot, Assumption.SPOT_LIFE);
        reading.assumptionIf(used && !spot.has("trace"), used ? REPLAYED : NO_SPOT, spot, Assumption.SPOT_WAIT);
        double notice = spot.value("notice", Quantities.SECONDS, reading.usual("spot.notice"));
        boolean handler = spot.value(
                "handler",
                Words.BOOLEAN,
                reading.origins().ofFirstRelease()
                        ? new Default("true", Origin.DEFAULT, null, "as the plan was approved")
                        : reading.usual("spot.handler"));
        if (used && !handler && reading.origin(spot, "notice") == Origin.STATED) {
            spot.noEffect("notice", "spot.handler is not true, so nothing saves at the notice");
        }
        double fallback = spot.optional("fallback", Quantities.SECONDS).orElse(Double.POSITIVE_INFINITY);
        if (!used) {
            spot.keys().forEach(key -> spot.noEffect(key.strip().toLowerCase(Locale.ROOT), NO_SPOT));
            reading.root().forget("spot");
            return FailurePolicy.Spot.NONE;
        }
        if (!spot.has("trace")) {
            notTooOften(spot, Assumption.SPOT_LIFE);
        }
        return new FailurePolicy.Spot(handler, notice, fallback, trace);
    }

    /** A life that is stated beside one node count is that pool's own; a trace says for itself how long each size lives. */
    private int spotNodes(Cluster cluster, PurchaseOptions purchaseOptions) {
        Section spot = reading.root().section("spot");
        boolean known = reading.origins().ofFirstRelease()
                || (spot.has("life") && reading.origin(spot, "life") == Origin.STATED);
        int nodes = spot.value(
                "nodes",
                SiteReading.NODES,
                cluster.nodes()
                        .fixed()
                        .filter(count -> known)
                        .map(count -> new Default(
                                count.toString(), Origin.DEFAULT, null, "the size that spot.life was given for"))
                        .orElse(reading.usual("spot.nodes")));
        if (!purchaseOptions.allows(PurchaseKind.SPOT) || spot.has("trace")) {
            spot.noEffect("nodes", spot.has("trace") ? REPLAYED : NO_SPOT);
        }
        return nodes;
    }

    private void notTooOften(Section block, Assumption meanGap) {
        if (reading.assumptions().get(meanGap).at(-Uncertain.Z99) < SHORTEST_MEAN_GAP_SECONDS) {
            block.reject(meanGap.key(), "can be under a minute, and no run would ever finish. Give a longer time.");
        }
    }

    private Reliability.Large large() {
        Default restart = reading.usual("failures.restart_large");
        return new Reliability.Large(
                Integer.parseInt(reading.usual("failures.large_above").value()),
                SiteReading.parser(Assumption.Unit.SECONDS).parse(restart.value()),
                new Setting(
                        List.of("failures", Assumption.RESTART.key()),
                        restart.value(),
                        restart.origin(),
                        restart.asOf(),
                        restart.source()));
    }
}
