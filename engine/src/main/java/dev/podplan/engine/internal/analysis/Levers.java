package dev.podplan.engine.internal.analysis;

import dev.podplan.engine.internal.billing.CostLine;
import dev.podplan.engine.internal.billing.Price;
import dev.podplan.engine.internal.billing.Prices;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.plan.Evaluation;
import dev.podplan.engine.internal.plan.JobPlan;
import dev.podplan.engine.internal.plan.PlanSettings;
import dev.podplan.engine.internal.purchase.PurchaseKind;
import dev.podplan.engine.internal.simulation.HourLine;
import dev.podplan.engine.internal.simulation.Input;
import dev.podplan.engine.internal.simulation.Pace;
import dev.podplan.engine.internal.simulation.RunModel;
import dev.podplan.engine.internal.simulation.Saves;
import dev.podplan.engine.internal.simulation.Stage;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Seconds;
import dev.podplan.engine.internal.units.Uncertain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists the assumptions of a plan that can be moved without planning again. */
final class Levers {
    /** Shorter jobs than these move too little to be worth their runs. */
    private static final int LONGEST_JOBS = 4;

    private final Evaluation plan;
    private final RunModel model;
    private final Map<String, Origin> origins = new HashMap<>();
    private final List<Lever> levers = new ArrayList<>();

    private Levers(Evaluation plan) {
        this.plan = plan;
        this.model = plan.model();
        PlanSettings.of(plan).forEach(setting -> origins.put(setting.key(), setting.origin()));
    }

    static List<Lever> of(Evaluation plan) {
        Levers all = new Levers(plan);
        List<JobPlan.Train> jobs = longestFirst(plan);
        // Predicted step times share one error, so they move together.
        Map<Boolean, List<JobPlan.Train>> measured = jobs.stream()
                .collect(Collectors.partitioningBy(job -> job.speed().origin() == Origin.MEASURED));
        all.stepTime(measured.getOrDefault(false, List.of()));
        measured.getOrDefault(true, List.of()).stream().limit(LONGEST_JOBS).forEach(job -> all.stepTime(List.of(job)));
        jobs.stream().limit(LONGEST_JOBS).forEach(all::saves);
        all.timedJobs();
        Arrays.stream(Input.values()).forEach(all::input);
        all.prices();
        return List.copyOf(all.levers);
    }

    static List<JobPlan.Train> longestFirst(Evaluation plan) {
        return plan.setup().trainingJobs().stream()
                .sorted(Comparator.comparingDouble(
                        job -> -job.speed().stepSeconds().median() * (double) job.steps()))
                .toList();
    }

    private void stepTime(List<JobPlan.Train> jobs) {
        if (jobs.isEmpty()) {
            return;
        }
        JobPlan.Train longest = jobs.get(0);
        Set<String> names = jobs.stream().map(job -> job.job().name()).collect(Collectors.toSet());
        Uncertain step = longest.speed().stepSeconds();
        add(
                key(longest, longest.speed().origin() == Origin.MEASURED ? "measured.step_time" : "step_time"),
                label("Step time", longest) + (jobs.size() > 1 ? " and other estimated jobs" : ""),
                longest.speed().origin(),
                step,
                Lever.Ends.TENTH,
                Format::duration,
                change -> withPaces(names, pace -> pace.withStepSeconds(change.apply(pace.stepSeconds()))));
    }

    private void saves(JobPlan.Train job) {
        Saves saves = job.saves();
        ofSaves(
                job,
                "save_time",
                "Save time",
                saves.writeSeconds(),
                (given, change) -> given.withTimes(change.apply(given.writeSeconds()), given.loadSeconds()));
        ofSaves(
                job,
                "load_time",
                "Load time",
                saves.loadSeconds(),
                (given, change) -> given.withTimes(given.writeSeconds(), change.apply(given.loadSeconds())));
        if (saves.mode() != CheckpointMode.ASYNC && saves.mode() != CheckpointMode.TIERED) {
            return;
        }
        String blocked = saves.mode() == CheckpointMode.TIERED ? "memory_time" : "stall";
        ofSaves(
                job,
                blocked,
                "Stall at each save",
                saves.blockedSeconds(),
                (given, change) -> with(
                        given,
                        new Checkpointing.Background(
                                change.apply(given.background().stallSeconds()),
                                given.background().slowdown(),
                                change.apply(given.background().memorySeconds()))));
        ofSaves(
                job,
                "slowdown",
                "Slowdown while saving",
                saves.background().slowdown(),
                (given, change) -> with(
                        given,
                        new Checkpointing.Background(
                                given.background().stallSeconds(),
                                change.apply(given.background().slowdown()),
                                given.background().memorySeconds())));
    }

    private void ofSaves(
            JobPlan.Train job,
            String name,
            String label,
            Uncertain value,
            BiFunction<Saves, UnaryOperator<Uncertain>, Saves> changed) {
        String key = key(job, "checkpoint." + name);
        add(
                key,
                label(label, job),
                origins.getOrDefault(key, Origin.ESTIMATED),
                value,
                Lever.Ends.TWOFOLD,
                name.equals("slowdown") ? Levers::share : Format::duration,
                change -> withPaces(
                        Set.of(job.job().name()), pace -> pace.withSaves(changed.apply(pace.saves(), change))));
    }

    private void timedJobs() {
        double training = plan.outcome().hours(HourLine.TRAINING) * Seconds.HOUR;
        model.stages().stream()
                .flatMap(stage -> stage instanceof Stage.Timed timed ? Stream.of(timed) : Stream.empty())
                .sorted(Comparator.comparingDouble(job -> -job.seconds().median()
                        - training * job.shareOfTraining().median()))
                .limit(LONGEST_JOBS)
                .forEach(job -> {
                    timed(
                            job,
                            "duration",
                            job.seconds(),
                            Format::duration,
                            change -> new Stage.Timed(
                                    job.name(), change.apply(job.seconds()), job.shareOfTraining(), job.nodes()));
                    timed(
                            job,
                            "allowance",
                            job.shareOfTraining(),
                            Format::percent,
                            change -> new Stage.Timed(
                                    job.name(), job.seconds(), change.apply(job.shareOfTraining()), job.nodes()));
                });
    }

    private void timed(
            Stage.Timed job,
            String name,
            Uncertain value,
            DoubleFunction<String> words,
            Function<UnaryOperator<Uncertain>, Stage> changed) {
        add(
                "jobs." + job.name() + "." + name,
                "Time for " + job.name(),
                Origin.STATED,
                value,
                Lever.Ends.TWOFOLD,
                words,
                change -> model.withStages(model.stages().stream()
                        .map(stage -> stage.equals(job) ? changed.apply(change) : stage)
                        .toList()));
    }

    private void input(Input input) {
        Uncertain value = model.inputs().get(input);
        boolean isShare = input.unit() == Input.Unit.SHARE;
        add(
                input.path(),
                label(input),
                origins.getOrDefault(input.path(), Origin.DEFAULT),
                value,
                Lever.Ends.TWOFOLD,
                isShare ? Levers::share : input.unit() == Input.Unit.SECONDS ? Format::duration : Format::number,
                change -> {
                    double held = change.apply(value).median();
                    return model.withInputs(
                            model.inputs().with(input, Uncertain.exactly(isShare ? Math.min(1, held) : held)));
                });
    }

    private void prices() {
        Prices prices = plan.plan().site().prices();
        price(CostLine.ON_DEMAND, "on_demand", "On-demand price", prices.nodes().get(PurchaseKind.ON_DEMAND));
        price(CostLine.SPOT, "spot", "Spot price", prices.nodes().get(PurchaseKind.SPOT));
        plan.setup()
                .storage()
                .ifPresent(storage -> price(
                        CostLine.STORAGE,
                        "storage",
                        "Storage price",
                        prices.storage().get(storage.tier())));
        // A fee that AWS quoted, or that the scenario spells out, no longer depends on any price.
        if (!plan.purchase().toBuy().isEmpty()
                && !plan.purchase().quoted()
                && plan.plan().site().buying().spelledOut().isEmpty()) {
            PurchaseKind kind = plan.purchase().toBuy().get(0).kind();
            price(
                    CostLine.RESERVATION,
                    kind.name().toLowerCase(Locale.ROOT),
                    "Reservation price",
                    prices.nodes().get(kind));
        }
    }

    private void price(CostLine line, String key, String label, @Nullable Price price) {
        if (price != null && plan.outcome().cost(line) > 0) {
            add(
                    "prices." + key,
                    label,
                    price.origin(),
                    Uncertain.exactly(price.rate().usd()),
                    Lever.Ends.TENTH,
                    usd -> usd < 0.1 ? Format.rate(usd) : Format.cents(usd),
                    change -> model.withTariff(model.tariff()
                            .scaled(line, change.apply(Uncertain.exactly(1)).median())));
        }
    }

    private void add(
            String key,
            String label,
            Origin origin,
            Uncertain value,
            Lever.Ends ifExact,
            DoubleFunction<String> words,
            Function<UnaryOperator<Uncertain>, RunModel> changed) {
        if (value.p90() > 0) {
            Lever.Ends ends = ifExact.unlessRanged(value);
            String low = words.apply(ends.low().apply(value).median());
            String high = words.apply(ends.high().apply(value).median());
            levers.add(new Lever(key, label, origin, ends, low, high, changed));
        }
    }

    private RunModel withPaces(Set<String> jobs, UnaryOperator<Pace> change) {
        return model.withTraining(train -> jobs.contains(train.name()) ? train.withPaces(change) : train);
    }

    private static Saves with(Saves saves, Checkpointing.Background background) {
        return new Saves(
                saves.mode(),
                saves.every(),
                saves.durableEvery(),
                saves.writeSeconds(),
                saves.loadSeconds(),
                background);
    }

    private static String share(double value) {
        return Format.percent(Math.min(1, value));
    }

    private static String key(JobPlan job, String rest) {
        return "jobs." + job.job().name() + "." + rest;
    }

    private String label(String what, JobPlan job) {
        return plan.setup().trainingJobs().size() > 1 ? what + ", " + job.job().name() : what;
    }

    private static String label(Input input) {
        return switch (input) {
            case RATE -> "Failures per 1000 node-days";
            case DETECT -> "Time to detect a failure";
            case REPLACE -> "Time to replace a node";
            case REPLACE_SHARE -> "Failures that need a new node";
            case RESTART -> "Time to start a job";
            case HANG_SHARE -> "Failures that hang";
            case HANG_TIMEOUT -> "Timeout of a hang";
            case SWAP -> "Time to swap in a spare";
            case RESPONSE -> "Time for a person to resume";
            case STRAGGLERS -> "Speed lost to slow nodes";
            case ROLLBACK_EVERY -> "Time between loss spikes";
            case ROLLBACK_STEPS -> "Steps lost to a spike";
            case FAST_RESTART -> "Checkpointless restart";
            case REPLICA_COST -> "Speed lost to replicas";
            case MEMORY_LOSS -> "Failures that lose memory state";
            case RESUBMIT -> "Time to submit again";
            case SETUP -> "Cluster setup";
            case HEALTH_CHECK -> "Deep health check";
            case RESIZE -> "Time to resize";
            case IDLE_AFTER -> "Idle time after the run";
            case ON_DEMAND_WAIT -> "Wait for on-demand nodes";
            case SPOT_LIFE -> "Life of spot nodes";
            case SPOT_WAIT -> "Wait for spot nodes";
        };
    }
}
