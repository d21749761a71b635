package dev.podplan.scenarios.internal.configs;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.draft.Draft;
import dev.podplan.scenarios.internal.draft.Entry;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Problem;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.prices.PriceBook;
import dev.podplan.scenarios.internal.scenario.ScenarioReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Drafts a scenario of one job from configuration files, with each value's origin as its comment. */
public final class Importer {
    /** The most settings that a draft lists as not understood. */
    private static final int MOST_LISTED = 40;

    /** The warnings that say that some of a job's settings were not read. */
    private static final Set<String> LEFT_OUT = Set.of(
            "conditional",
            "file-not-given",
            "objective-unknown",
            "several-commands",
            "stray-flags",
            "unknown-setting",
            "unresolved");

    private final Facts facts = new Facts();
    private final Problems problems = new Problems();
    private final ScenarioReader reader;

    /** The scenario's text, the keys in it that come from the files, and what to know before planning on it. */
    public record Result(String scenario, List<Entry> entries, List<Warning> warnings) {}

    /** What the user typed, which overrides the files. */
    public record Given(Optional<String> model, Optional<String> tokens, Optional<Integer> nodes) {
        public static final Given NOTHING = new Given(Optional.empty(), Optional.empty(), Optional.empty());
    }

    private Importer(ScenarioReader reader) {
        this.reader = reader;
    }

    /** The draft is tried with these prices at this time, and names any line that keeps it from planning. */
    public static Result draft(List<Path> files, Given given, PriceBook prices, Instant now) {
        if (files.isEmpty() && given.equals(Given.NOTHING)) {
            return new Result(TextFiles.bundled("starter.yaml"), List.of(), List.of());
        }
        Importer importer = new Importer(new ScenarioReader(prices, now));
        for (Path file : files.stream().distinct().toList()) {
            try {
                ConfigFiles.read(file, importer.facts, importer.problems);
            } catch (BadInputException e) {
                importer.problems.addAll(e.problems());
            }
        }
        importer.problems.throwIfAny();
        given.model()
                .map(name -> name.endsWith(".json")
                        ? Path.of(name).toAbsolutePath().normalize().toString()
                        : name)
                .ifPresent(name -> importer.facts.settle(Fact.MODEL, name, "--model"));
        given.tokens().ifPresent(count -> importer.facts.settle(Fact.TOKENS, count, "--tokens"));
        given.nodes().ifPresent(count -> importer.facts.settle(Fact.JOB_NODES, count, "--nodes"));
        return importer.finish(files);
    }

    private Result finish(List<Path> files) {
        facts.openUnsettled();
        Optional<Map<String, Object>> partialShape = ModelShape.settle(facts);
        NamedModel.settle(facts);
        Optional<String> modelName = facts.text(Fact.MODEL_NAME);
        facts.drop(Fact.MODEL_NAME);
        JobKeys.convert(facts);
        facts.warnOfDisagreements();
        JobKeys.settleAdapters(facts);
        Optional<Training> training = facts.best(Fact.MODEL)
                .flatMap(model -> NamedModel.training(
                        model.value(), facts.text(Fact.METHOD).orElse("full"), problems));
        problems.throwIfAny();
        JobSize.settle(facts);
        JobKeys.settleRollouts(facts);
        Volumes.check(facts, training.flatMap(Training::checkpointSize));
        checkGroups();
        checkNamedFiles(files);
        JobKeys.settleAmount(facts);
        if (!facts.has(Fact.MODEL)) {
            askForModel(modelName, partialShape);
        }
        findGaps();
        facts.settle(
                Fact.JOB_NAME,
                facts.text(Fact.JOB_NAME)
                        .or(() -> facts.text(Fact.OBJECTIVE))
                        .orElse("pretrain")
                        .replaceAll("[^\\p{L}\\p{N}_-]+", "-"),
                "");
        String obstacles = obstacles();
        return new Result(scenario() + obstacles + leftOut() + notUnderstood(), entries(), facts.warnings());
    }

    private String scenario() {
        return Draft.comment(
                        "Drafted by podplan init. A value fixes a decision; delete its line to have it searched.",
                        "Then run: podplan plan scenario.yaml")
                + Draft.write(entries());
    }

    private String obstacles() {
        List<Problem> found = Trial.obstacles(scenario(), reader);
        if (Trial.cannotRun(found) && facts.is(Fact.RECOMPUTE, "none") && !facts.isStated(Fact.RECOMPUTE)) {
            found = openRecompute(found);
        }
        if (Trial.cannotRun(found) && !facts.has(Fact.SEQUENCE_LENGTH)) {
            facts.need(
                    Fact.SEQUENCE_LENGTH,
                    "needed: in no file, and the job cannot run with the default",
                    "No file gives the sequence length, and the job cannot run with the default. Fill in sequence_length.");
        }
        List<String> lines = found.stream().map(Importer::asTask).toList();
        lines.forEach(line -> facts.warn("does-not-plan", line));
        return footnote("This draft does not plan yet.", lines);
    }

    private static String asTask(Problem problem) {
        return (Trial.isWritten(problem)
                        ? "Settle before planning, on line "
                                + problem.location().line()
                        : "Add before planning")
                + ": " + problem.key().replaceFirst("^jobs\\.[^.]*+\\.", "") + " " + problem.message();
    }

    /** Recomputation is often switched on in code, or in a file that was not given. Returns the obstacles that remain. */
    private List<Problem> openRecompute(List<Problem> without) {
        Claim none = facts.best(Fact.RECOMPUTE).orElseThrow();
        facts.drop(Fact.RECOMPUTE);
        facts.gap(Fact.RECOMPUTE, "no file switches it on, but the job needs it; searched");
        List<Problem> with = Trial.obstacles(scenario(), reader);
        if (Trial.cannotRun(with)) {
            facts.adopt(Fact.RECOMPUTE, none);
            return without;
        }
        facts.warn(
                "needs-recompute",
                none.source() + ": does not switch on activation checkpointing, without which the job would run out of"
                        + " GPU memory. The plan assumes that you switch it on.");
        return with;
    }

    /** Warnings go to stderr, which is lost once the draft is saved. */
    private String leftOut() {
        return footnote(
                "Not in this draft:",
                facts.warnings().stream()
                        .filter(warning -> LEFT_OUT.contains(warning.code()))
                        .limit(MOST_LISTED)
                        .map(warning -> warning.message().replaceFirst("^(?:[A-Z]:)?[^:]*[/\\\\]", ""))
                        .toList());
    }

    private String notUnderstood() {
        List<Problem> settings = facts.notUnderstood();
        if (!settings.isEmpty()) {
            facts.warn(
                    "not-understood",
                    "These settings may change the cost or the memory, but podplan does not understand them and plans without them: "
                            + settings.stream()
                                    .map(Problem::key)
                                    .distinct()
                                    .limit(MOST_LISTED)
                                    .map(Words::quoted)
                                    .collect(Collectors.joining(", "))
                            + ". The draft ends with their lines.");
        }
        return footnote(
                "Not understood, and left out of the plan, though they may change its cost or memory:",
                settings.stream()
                        .limit(MOST_LISTED)
                        .map(setting -> withoutFolder(setting.location().toString()) + ": " + setting.key() + " is "
                                + setting.message())
                        .toList());
    }

    private static String footnote(String heading, List<String> lines) {
        return lines.isEmpty()
                ? ""
                : "\n"
                        + Draft.comment(
                                Stream.concat(Stream.of(heading), lines.stream().map(line -> "  " + line))
                                        .toArray(String[]::new));
    }

    private static String withoutFolder(String path) {
        return path.replaceFirst("(?s).*[/\\\\]", "");
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (Fact fact : Fact.values()) {
            Optional<Claim> claim = facts.best(fact);
            if (fact.key().isEmpty()) {
                continue;
            }
            claim.map(found -> new Entry(fact.key(), found.value(), shortened(found)))
                    .or(() -> facts.gap(fact).map(advice -> new Entry(fact.key(), null, advice)))
                    .ifPresent(entries::add);
        }
        return entries;
    }

    /** With the file's name but not its folder. */
    private static String shortened(Claim claim) {
        return new Claim(claim.value(), withoutFolder(claim.source()), claim.note(), claim.weight()).origin();
    }

    private void checkGroups() {
        facts.best(Fact.CLUSTER_GROUPS)
                .ifPresent(cluster -> facts.best(Fact.PROVISIONED_GROUPS)
                        .filter(provisioned -> !provisioned.value().equals(cluster.value()))
                        .ifPresent(provisioned -> facts.warn(
                                "files-disagree",
                                "The files disagree on the instance groups: " + cluster.value() + " ("
                                        + cluster.source() + ") against " + provisioned.value() + " ("
                                        + provisioned.source()
                                        + "). Unless the names match, setup fails, and that is billed.")));
    }

    private void checkNamedFiles(List<Path> files) {
        if (facts.showTraining()) {
            facts.withdraw("no-trainer-flags");
        }
        for (Claim named : facts.all(Fact.NAMED_CONFIG)) {
            String name = named.value().toString().replaceFirst("(?s).*/", "");
            if (files.stream()
                            .noneMatch(
                                    file -> String.valueOf(file.getFileName()).equals(name))
                    && facts.all(Fact.HELD_FILE).stream()
                            .noneMatch(held -> held.value().equals(name))) {
                facts.warn(
                        "file-not-given",
                        named.source() + ": takes more settings from " + Words.quoted(name)
                                + ". Give init that file too.");
            }
        }
    }

    private void askForModel(Optional<String> name, Optional<Map<String, Object>> partialShape) {
        if (partialShape.isPresent()) {
            List<String> missing = partialShape.get().entrySet().stream()
                    .filter(size -> size.getValue().equals("?"))
                    .map(Map.Entry::getKey)
                    .toList();
            facts.need(
                    Fact.MODEL,
                    "needed: " + partialShape.get().toString().replace("=", ": "),
                    "The files give the model's shape except for " + Format.list(missing)
                            + ", without which there is no plan. Fill that in on the model's line, or run init with --model.");
            return;
        }
        facts.need(
                Fact.MODEL,
                "needed: a preset, or the path of "
                        + name.map(found -> "the config.json of " + Words.quoted(found))
                                .orElse("its config.json"),
                name.map(found -> Words.quoted(found) + " is no preset, and no").orElse("No")
                        + " file gives the model's shape, without which there is no plan. Fill in model, or run init with --model.");
    }

    private void findGaps() {
        Map<Fact, String> unsaid = new EnumMap<>(Map.of(
                Fact.REGION, "in no file; the default is us-east-1",
                Fact.SEQUENCE_LENGTH, "in no file; a default is used",
                Fact.GLOBAL_BATCH,
                        facts.number(Fact.REPLICA_BATCH)
                                .filter(batch -> !facts.has(Fact.NODES))
                                .map(
                                        batch -> (long) batch
                                                        * facts.number(Fact.ACCUMULATION)
                                                                .orElse(1)
                                                + " a GPU, but no file counts the GPUs; a default is used, or run init with --nodes")
                                .orElse("in no file, or only as \"auto\" or a variable; a default is used"),
                Fact.INSTANCE, "in no file; the default is ml.p5.48xlarge",
                Fact.NODES, "in no file, so it is searched"));
        unsaid.keySet().removeIf(facts::has);
        if (facts.is(Fact.OBJECTIVE, "grpo")) {
            unsaid.remove(Fact.GLOBAL_BATCH);
        }
        unsaid.forEach(facts::gap);
        if (facts.is(Fact.STACK, "untuned")) {
            facts.gap(Fact.OBJECTIVE, "in no file; the default is pretrain, so write sft for fine-tuning");
            facts.gap(Fact.PRECISION, "in no file; the plan assumes that you train in bf16");
        }
        if (!unsaid.isEmpty()) {
            facts.warn(
                    "not-given",
                    "No file gives " + unsaid.keySet().stream().map(Fact::label).collect(Collectors.joining(", "))
                            + ". Fill in what you know.");
        }
    }
}
