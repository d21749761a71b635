package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Choice;
import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.hardware.Instance;
import dev.podplan.engine.internal.scenario.Cluster;
import dev.podplan.engine.internal.scenario.Job;
import dev.podplan.engine.internal.simulation.Assumption;
import dev.podplan.engine.internal.simulation.Recovery;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.storage.Checkpointing;
import dev.podplan.engine.internal.storage.Interval;
import dev.podplan.engine.internal.units.Bandwidth;
import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.catalog.PlatformSpec;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.workload.Models;
import dev.podplan.scenarios.internal.workload.Placement;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code jobs} list. */
final class JobsReader {
    private static final int MOST_JOBS = 1000;
    private static final String NOT_TIERED = "the checkpoint mode is not tiered";
    private static final Pattern STEPS = Pattern.compile("(?is)(.*?)\\s*steps?\\s*");
    /** Two 32-bit moments and the weights take at least 8 bytes a parameter, four times the 16-bit weights. */
    private static final double LEAST_RESUMABLE = 4;

    /** Steps and times cannot be compared before the step time is known. */
    private static final Comparator<Interval> INTERVAL_ORDER =
            (a, b) -> a.getClass() == b.getClass() ? Long.compare(a.steps(1e-3), b.steps(1e-3)) : 0;

    private final SiteReading reading;
    private final Instance instance;
    private final Cluster cluster;
    private final boolean hasStorage;
    private final Recovery recovery;

    JobsReader(SiteReading reading, Instance instance, Cluster cluster, boolean hasStorage, Recovery recovery) {
        this.instance = instance;
        this.reading = reading;
        this.cluster = cluster;
        this.hasStorage = hasStorage;
        this.recovery = recovery;
    }

    /** The block of each job by its name, in the order of the list; none where the list is missing or too long. */
    static Map<String, Section> sections(Section root, List<String> names) {
        if (!root.has("jobs") || names.isEmpty() || names.size() > MOST_JOBS) {
            root.reject(
                    "jobs",
                    names.isEmpty()
                            ? "is missing. Give at least one, such as jobs: [{model: llama-3.1-70b, tokens: 100B}]."
                            : "has more than the limit of " + Format.count(MOST_JOBS)
                                    + " jobs. Give jobs that are alike as one, with a count.");
            return Map.of();
        }
        List<Section> listed = root.sections("jobs", (node, number) -> names.get(number - 1));
        Map<String, Section> sections = new LinkedHashMap<>();
        for (int i = 0; i < listed.size(); i++) {
            Section job = listed.get(i);
            String name = names.get(i);
            job.optional("name", Words.TEXT.where(text -> text.length() <= 100, "is longer than 100 characters."));
            job.record("name", name, Origin.STATED, null, "");
            if (sections.putIfAbsent(name, job) != null) {
                job.reject("name", Words.quoted(name) + " is the name of an earlier job too. Give each its own.");
                job.keys().forEach(job::node);
            }
        }
        return sections;
    }

    static boolean isTimed(Section job) {
        return job.has("allowance") || job.has("duration");
    }

    /** {@code begun} tells the jobs under way by their names. */
    List<Job> read(Map<String, Section> sections, ProgrammeReader programme, Predicate<String> begun) {
        List<Job> jobs = new ArrayList<>();
        sections.forEach((name, job) -> {
            Choice<Integer> sizes = programme.nodes(name);
            OptionalInt nodes = sizes.fixed().map(OptionalInt::of).orElse(OptionalInt.empty());
            Placement placement = new Placement(
                    (sizes.isOpen() && programme.chain() ? cluster.nodes() : sizes)
                                    instanceof Choice.OneOf<Integer> listed
                            ? listed.values()
                            : List.of(),
                    instance.gpus(),
                    begun.test(name),
                    programme.copies().named(name).size() > 1);
            (isTimed(job) ? Optional.of(timed(job, name, nodes)) : training(job, name, nodes, placement))
                    .ifPresent(jobs::add);
        });
        Informants informants = new Informants(reading, instance, jobs);
        jobs.replaceAll(job -> informants.inform(job, Objects.requireNonNull(sections.get(job.name()))));
        informants.warn();
        return jobs;
    }

    private static Job timed(Section job, String name, OptionalInt nodes) {
        Parser<Double> percent = text -> text.strip().endsWith("%")
                ? Quantities.NUMBER.parse(text.replace("%", "")) / 100
                : Quantities.SHARE.parse(text);
        return new Job.Timed(
                name,
                nodes,
                job.optional("duration", SiteReading.parser(Assumption.Unit.SECONDS))
                        .orElse(Uncertain.exactly(0)),
                job.optional(
                                "allowance",
                                Quantities.uncertain(
                                        percent.where(share -> share <= 100, "is more than 100 times the training.")))
                        .orElse(Uncertain.exactly(0)));
    }

    private Optional<Job> training(Section job, String name, OptionalInt nodes, Placement placement) {
        Optional<Training> training = TrainingReader.read(job, reading.files(), placement)
                .map(read -> FieldFactors.asApproved(read, job, reading));
        Bandwidth dataRate = job.optional("data_rate", Quantities.BANDWIDTH).orElse(new Bandwidth(0));
        if (!hasStorage) {
            job.noEffect("data_rate", "there is no shared storage");
        }
        Checkpointing checkpointing = checkpointing(job.section("checkpoint"), name, training);
        Optional<String> modelName = Models.presetAsNamed(job);
        Uncertain fieldFactor = FieldFactors.read(job, reading);
        double startOver = job.optional("start_over", Quantities.SHARE).orElse(0.0);
        return training.map(
                read -> new Job.Train(name, nodes, modelName, read, fieldFactor, startOver, checkpointing, dataRate));
    }

    private Checkpointing checkpointing(Section block, String job, Optional<Training> training) {
        Parser<Uncertain> time = SiteReading.parser(Assumption.Unit.SECONDS);
        Choice<Interval> every = block.choice("every", JobsReader::interval, INTERVAL_ORDER);
        Optional<Uncertain> size = block.optional("size", Quantities.uncertain(Quantities.SIZE.map(DataSize::bytes)));
        Optional<Uncertain> save = block.optional("save_time", time);
        Optional<Uncertain> load = block.optional("load_time", time);
        boolean derivable = hasStorage
                && (block.has("size")
                        || training.flatMap(Training::checkpointSize).isPresent());
        if (!derivable && save.isPresent() && !block.has("load_time")) {
            block.record(
                    "load_time",
                    block.get("save_time", Words.TEXT),
                    Origin.ESTIMATED,
                    null,
                    "taken to equal save_time");
            load = save;
        }
        if (!derivable
                && !block.has("save_time")
                && training.isPresent()
                && reading.scope().priced()) {
            block.reject(
                    "save_time",
                    hasStorage
                            ? "is missing, and without a model the checkpoint's size is unknown. Give size, or save_time and load_time."
                            : "is missing. With storage: none, give save_time and load_time.");
        }
        size.ifPresent(stated -> training.ifPresent(known -> warnIfTooSmall(job, stated, known)));
        List<CheckpointMode> modes =
                modes(block, training.map(Training::canSaveAsync).orElse(true));
        boolean tiered = modes.contains(CheckpointMode.TIERED);
        boolean async = modes.contains(CheckpointMode.ASYNC);
        Checkpointing.Background background = new Checkpointing.Background(
                valueIf(async || save.isEmpty(), "save_time is the whole of a blocking save", block, "stall", time),
                valueIf(
                        async || tiered,
                        "no save is written in the background",
                        block,
                        "slowdown",
                        SiteReading.parser(Assumption.Unit.SHARE)),
                valueIf(tiered, NOT_TIERED, block, "memory_time", time));
        Optional<Interval> durableEvery = block.optional("durable_every", JobsReader::interval);
        if (!tiered) {
            block.noEffect("durable_every", NOT_TIERED);
        }
        return new Checkpointing(
                every,
                modes,
                block.value("keep", Quantities.integer(1, 100_000), reading.usual("checkpoint.keep")),
                size,
                save,
                load,
                background,
                durableEvery);
    }

    /** The value is always at hand, for advice on other modes, but recorded only where it matters. */
    private Uncertain valueIf(boolean matters, String unless, Section block, String key, Parser<Uncertain> parser) {
        Uncertain value = block.value(key, parser, reading.usual("checkpoint." + key));
        if (!matters) {
            block.noEffect(key, unless);
        }
        return value;
    }

    /** A stated save time is that of a blocking save, unless the mode says otherwise. */
    private List<CheckpointMode> modes(Section block, boolean canSaveAsync) {
        List<CheckpointMode> stated = block.list("mode", Words.oneOf(CheckpointMode.class));
        if (stated.contains(CheckpointMode.TIERED)
                && reading.platform().require(PlatformSpec.Feature.TIERED, "tiered checkpoints", block, "mode")
                && recovery == Recovery.ELASTIC) {
            block.reject("mode", "tiered checkpoints cannot be combined with elastic recovery. Leave out one of them.");
        }
        if (!stated.isEmpty()) {
            return stated;
        }
        List<CheckpointMode> span = new ArrayList<>(List.of(CheckpointMode.SHARDED));
        if (canSaveAsync && !block.has("save_time")) {
            span.add(CheckpointMode.ASYNC);
            if (reading.platform().aws()
                    && reading.platform().has(PlatformSpec.Feature.TIERED)
                    && recovery != Recovery.ELASTIC) {
                span.add(CheckpointMode.TIERED);
            }
        }
        return span;
    }

    private void warnIfTooSmall(String job, Uncertain stated, Training training) {
        DataSize whole = training.checkpointSize().orElse(DataSize.ZERO);
        if (stated.p90()
                < Math.min(
                        whole.bytes(),
                        LEAST_RESUMABLE
                                * training.weightsSize().orElse(DataSize.ZERO).bytes())) {
            reading.warn(
                    "checkpoint-too-small",
                    "The " + Format.size(new DataSize(stated.median())) + " checkpoint of job " + job
                            + " cannot hold the optimizer state; one that can is about " + Format.size(whole)
                            + ". A job resumed from it loses that state.");
        }
    }

    private static Interval interval(String text) {
        Matcher steps = STEPS.matcher(text.length() > 100 ? "" : text);
        if (steps.matches()) {
            return new Interval.Steps(Quantities.count(1, 1_000_000_000_000L).parse(steps.group(1)));
        }
        if (text.strip().matches("[\\d.,]+")) {
            throw new BadValueException("needs a unit: write " + text.strip() + " steps, or a time such as 30m.");
        }
        return new Interval.Time(Quantities.DURATION
                .where(length -> !length.isZero(), "must be longer than 0.")
                .parse(text));
    }
}
