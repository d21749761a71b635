package dev.podplan.engine.internal;

import dev.podplan.engine.internal.analysis.Analyst;
import dev.podplan.engine.internal.billing.Accounting;
import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.purchase.Offering;
import dev.podplan.engine.internal.purchase.OnDemandSupply;
import dev.podplan.engine.internal.purchase.Purchase;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.purchase.PurchaseOptions;
import dev.podplan.engine.internal.purchase.ReservationRules;
import dev.podplan.engine.internal.purchase.Segment;
import dev.podplan.engine.internal.purchase.Supply;
import dev.podplan.engine.internal.result.Analysis;
import dev.podplan.engine.internal.result.PlanResult;
import dev.podplan.engine.internal.result.Question;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.scenario.Limits;
import dev.podplan.engine.internal.scenario.Platform;
import dev.podplan.engine.internal.scenario.Reliability;
import dev.podplan.engine.internal.scenario.Scenario;
import dev.podplan.engine.internal.scenario.Site;
import dev.podplan.engine.internal.search.Planner;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Assumptions;
import dev.podplan.engine.internal.simulation.FailurePolicy;
import dev.podplan.engine.internal.simulation.Workers;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.storage.Interval;
import dev.podplan.engine.internal.storage.Storage;
import dev.podplan.engine.internal.storage.StorageType;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Money;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/**
 * A scenario to which a test adds only what it is about. It starts as 100 hours of training on 4 nodes, at $10 a
 * node-hour on demand and $8 in a training plan, with nothing else to pay for or to wait for and nothing left to chance.
 */
public final class ScenarioSketch {
    public static final Instant START = Instant.parse("2027-01-11T11:30:00Z");

    private static final Platform PLATFORM = new Platform(
            "sketch",
            "the sketch",
            "ml.",
            Optional.empty(),
            "cluster",
            Duration.ofHours(1),
            Optional.empty(),
            true,
            true,
            Map.of(
                    PurchaseKind.TRAINING_PLAN,
                    new ReservationRules(
                            PurchaseKind.TRAINING_PLAN,
                            List.of(1, 2, 4, 8, 16, 32, 64),
                            182,
                            14,
                            182,
                            Integer.MAX_VALUE,
                            LocalTime.of(11, 30),
                            Duration.ofHours(1),
                            Duration.ofDays(56),
                            List.of())));

    private static final Instance NODE =
            new Instance("p5.48xlarge", 8, DataSize.ofGib(80), DataSize.ofGib(2048), Bandwidth.ofGbps(3200));

    private static final StorageType LUSTRE = new StorageType(
            "lustre",
            "Lustre",
            Optional.empty(),
            List.of(125, 250, 500, 1000),
            1,
            1200,
            2400,
            Map.of(),
            100_800,
            Bandwidth.ofGbps(100),
            Bandwidth.ofGbps(700),
            Bandwidth.ofGbps(5));

    private List<Job> jobs = List.of(training("train", 36_000, Map.of(4, Uncertain.exactly(10))));
    private Choice<Integer> nodes = Choice.of(4);
    private Choice<Integer> spares = Choice.of(0);
    private Optional<Storage> storage = Optional.empty();
    private Assumptions assumptions = new Assumptions(Map.of(Assumption.REPLACE_SHARE, Uncertain.exactly(1)));
    private PurchaseOptions options = new PurchaseOptions(
            Set.of(PurchaseKind.ON_DEMAND),
            true,
            Supply.anyLength(),
            List.of(),
            Duration.ZERO,
            false,
            Map.of(),
            new OnDemandSupply(false, false, 1));
    private double discount;
    private double tax;
    private final List<Accounting.Extra> extras = new ArrayList<>();
    private Optional<Instant> deadline = Optional.empty();
    private Optional<Money> budget = Optional.empty();
    private double confidence = 0.9;
    private double tolerance = 0.01;
    private long seed = 1;
    private int runs = 4;

    /** A job with 64,000 tokens a step, timed at each of these node counts, whose saves and loads take no time. */
    public static Job.Train training(String name, long steps, Map<Integer, Uncertain> stepSeconds) {
        Optional<Uncertain> none = Optional.of(Uncertain.exactly(0));
        return new Job.Train(
                name,
                OptionalInt.empty(),
                Optional.empty(),
                new Training(
                        steps,
                        OptionalDouble.of(64_000),
                        Optional.empty(),
                        Optional.empty(),
                        false,
                        new TreeMap<>(stepSeconds)
                                .entrySet().stream()
                                        .map(at -> new Training.Measurement(at.getKey(), at.getValue()))
                                        .toList()),
                Uncertain.exactly(1),
                0,
                saves(Choice.of(new Interval.Steps(360)), Optional.empty(), none),
                new Bandwidth(0));
    }

    /** The job with checkpoints of this size, which take as long as the storage makes them. */
    public static Job.Train saving(Job.Train job, double gb, Choice<Interval> every) {
        return job.withCheckpointing(saves(every, Optional.of(Uncertain.exactly(gb * DataSize.GB)), Optional.empty()));
    }

    public static Job.Timed timed(String name, double seconds) {
        return new Job.Timed(name, OptionalInt.empty(), Uncertain.exactly(seconds), Uncertain.exactly(0));
    }

    /** A training plan of 4 nodes from one day after the start to another. */
    public static Offering offering(String id, Offering.Standing standing, int fromDay, int toDay, double fee) {
        return offering(
                id, standing, new Offering.Block("ml.p5.48xlarge", 4, day(fromDay), day(toDay), "us-east-1a"), fee);
    }

    public static Offering offering(String id, Offering.Standing standing, Offering.Block block, double fee) {
        return new Offering(
                id,
                PurchaseKind.TRAINING_PLAN,
                standing,
                List.of("cluster"),
                Optional.of(new Money(fee)),
                "USD",
                List.of(block));
    }

    public static Instant day(int days) {
        return START.plus(Duration.ofDays(days));
    }

    public ScenarioSketch jobs(Job... all) {
        jobs = List.of(all);
        return this;
    }

    /** The usual job with its step time in a range. */
    public ScenarioSketch steps(double p10, double p90) {
        return jobs(training("train", 36_000, Map.of(4, Uncertain.range(p10, p90))));
    }

    public ScenarioSketch nodes(Choice<Integer> choice) {
        nodes = choice;
        return this;
    }

    public ScenarioSketch spares(Integer... counts) {
        spares = new Choice.OneOf<>(List.of(counts));
        return this;
    }

    public ScenarioSketch storage(Choice<Integer> tier, Choice<Integer> gib) {
        storage = Optional.of(new Storage(
                LUSTRE,
                tier,
                gib,
                Optional.of(DataSize.ZERO),
                0,
                false,
                Uncertain.exactly(0.7),
                Uncertain.exactly(0.6e9),
                Optional.empty(),
                0.8,
                false,
                Duration.ZERO,
                Duration.ZERO));
        return this;
    }

    public ScenarioSketch with(Assumption assumption, double p10, double p90) {
        assumptions = assumptions.with(assumption, Uncertain.range(p10, p90));
        return this;
    }

    public ScenarioSketch buying(PurchaseKind... kinds) {
        options = options.withKinds(EnumSet.copyOf(List.of(kinds)));
        return this;
    }

    public ScenarioSketch days(int days) {
        options = options.withSupply(new Supply.Estimated(Choice.of(days)));
        return this;
    }

    public ScenarioSketch offered(List<Offering> offerings) {
        options = options.withOfferings(offerings);
        return this;
    }

    public ScenarioSketch segments(Segment... segments) {
        options = options.withSupply(new Supply.Fixed(Purchase.of(List.of(segments)), Supply.anyLength()));
        return this;
    }

    public ScenarioSketch owning(Offering... plans) {
        options = options.withOwned(List.of(plans));
        return this;
    }

    /** The share off the fees of reservations. */
    public ScenarioSketch discount(double share) {
        discount = share;
        return this;
    }

    public ScenarioSketch tax(double share) {
        tax = share;
        return this;
    }

    public ScenarioSketch extra(String name, double usd) {
        extras.add(new Accounting.Extra(name, new Money(usd)));
        return this;
    }

    public ScenarioSketch deadline(int days) {
        deadline = Optional.of(day(days));
        return this;
    }

    public ScenarioSketch budget(double usd) {
        budget = Optional.of(new Money(usd));
        return this;
    }

    public ScenarioSketch confidence(double share) {
        confidence = share;
        return this;
    }

    public ScenarioSketch tolerance(double share) {
        tolerance = share;
        return this;
    }

    public ScenarioSketch seed(long value) {
        seed = value;
        return this;
    }

    public ScenarioSketch runs(int count) {
        runs = count;
        return this;
    }

    public Scenario scenario() {
        Prices prices = new Prices(
                Map.of(
                        PurchaseKind.ON_DEMAND,
                        price(10),
                        PurchaseKind.TRAINING_PLAN,
                        price(8),
                        PurchaseKind.SPOT,
                        price(4)),
                Map.of(125, price(0.02), 250, price(0.03), 500, price(0.05), 1000, price(0.09)),
                Map.of(),
                Map.of(CostLine.RESERVATION, discount));
        Site site = new Site(
                "",
                PLATFORM,
                "us-east-1",
                NODE,
                jobs,
                Optional.empty(),
                new Cluster(nodes, spares, "", DataSize.ZERO, Optional.empty()),
                storage,
                new Reliability(assumptions, FailurePolicy.PLAIN, Optional.empty(), Integer.MAX_VALUE),
                options,
                prices,
                List.of(),
                List.of(),
                Map.of());
        return new Scenario(
                "sketch",
                ZoneOffset.UTC,
                START,
                new Limits(deadline, budget, confidence, tolerance),
                seed,
                runs,
                List.of(site),
                List.of(),
                new Accounting(List.copyOf(extras), tax, List.of(), Optional.empty()),
                Optional.empty());
    }

    /** The best plan alone, with its runs. */
    public Evaluation best(Question question) {
        return new Planner(Workers.single()).best(scenario(), question);
    }

    public PlanResult result(Question question, Analysis... analyses) {
        Planner planner = new Planner(Workers.single());
        return Analyst.result(planner.answer(scenario(), question), Set.of(analyses), List.of(), Map.of(), planner);
    }

    private static Checkpointing saves(Choice<Interval> every, Optional<Uncertain> bytes, Optional<Uncertain> seconds) {
        return new Checkpointing(
                every,
                List.of(CheckpointMode.SHARDED),
                2,
                bytes,
                seconds,
                seconds,
                Checkpointing.Background.NONE,
                Optional.empty());
    }

    private static Price price(double usd) {
        return new Price(new Money(usd), Origin.STATED, null, "");
    }
}
