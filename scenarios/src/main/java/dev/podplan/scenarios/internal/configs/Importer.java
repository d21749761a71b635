package dev.podplan.scenarios.internal.configs;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.draft.Draft;
import dev.podplan.scenarios.internal.draft.Entry;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import dev.podplan.scenarios.internal.workload.TrainingReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Drafts a scenario of one job from configuration files, with each value's origin as its comment. */
public final class Importer {
    /** Recipes ship with so few steps that they only show the job starts. */
    private static final int TRIAL_STEPS = 1000;

    private final Facts facts = new Facts();
    private final Problems problems = new Problems();
    private final Map<Fact, String> gaps = new EnumMap<>(Fact.class);

    /** The scenario's text, and what to know before planning on it. */
    public record Result(String scenario, List<Warning> warnings) {}

    private Importer() {}

    /** The model and tokens are the user's own word, and override the files. */
    public static Result draft(List<Path> files, Optional<String> model, Optional<String> tokens) {
        if (files.isEmpty() && model.isEmpty() && tokens.isEmpty()) {
            return new Result(TextFiles.bundled("starter.yaml"), List.of());
        }
        Importer importer = new Importer();
        for (Path file : files.stream().distinct().toList()) {
            try {
                ConfigFiles.read(file, importer.facts, importer.problems);
            } catch (BadInputException e) {
                importer.problems.addAll(e.problems());
            }
        }
        importer.problems.throwIfAny();
        model.map(name -> name.endsWith(".json")
                        ? Path.of(name).toAbsolutePath().normalize().toString()
                        : name)
                .ifPresent(name -> importer.facts.settle(Fact.MODEL, name, "--model"));
        tokens.ifPresent(count -> importer.facts.settle(Fact.TOKENS, count, "--tokens"));
        return importer.finish(files);
    }

    private Result finish(List<Path> files) {
        NamedModel.settle(facts);
        Optional<Training> training = facts.best(Fact.MODEL)
                .flatMap(model -> NamedModel.training(
                        model.value(), facts.text(Fact.METHOD).orElse("full"), problems));
        problems.throwIfAny();
        Optional<String> modelName = facts.text(Fact.MODEL_NAME);
        facts.drop(Fact.MODEL_NAME);
        facts.warnOfDisagreements();
        JobSize.settle(facts);
        Volumes.check(facts, training.flatMap(Training::checkpointSize));
        checkGroups();
        checkNamedFiles(files);
        settleAmount();
        findGaps(modelName);
        facts.settle(
                Fact.JOB_NAME,
                facts.text(Fact.JOB_NAME)
                        .or(() -> facts.text(Fact.OBJECTIVE))
                        .orElse("pretrain")
                        .replaceAll("[^\\p{L}\\p{N}_-]+", "-"),
                "");
        String head = Draft.comment(
                "Drafted by podplan init. A value fixes a decision; delete its line to have it searched.",
                "Then run: podplan plan scenario.yaml");
        String scenario = head + Draft.write(entries());
        if (training.isPresent()) {
            checkJob(scenario);
        }
        return new Result(scenario, facts.warnings());
    }

    /** Settings that each file may state, but that cannot go together, are found by the scenario's own reader. */
    private void checkJob(String scenario) {
        Problems conflicts = new Problems();
        Section job = Section.root(Documents.parse(scenario, ""), conflicts)
                .sections("jobs")
                .get(0);
        TrainingReader.read(
                job,
                ScenarioFiles.in(Path.of("")),
                facts.number(Fact.NODES).stream().toList());
        conflicts.list().stream()
                .filter(problem -> problem.key().contains("layout"))
                .forEach(problem -> facts.warn(
                        "layout-conflict",
                        "Settle before planning: " + problem.key().replaceFirst(".*layout", "layout") + " "
                                + problem.message()));
    }

    private List<Entry> entries() {
        List<Entry> entries = new ArrayList<>();
        for (Fact fact : Fact.values()) {
            Optional<Claim> claim = facts.best(fact);
            if (claim.isPresent() && !fact.key().isEmpty()) {
                entries.add(new Entry(fact.key(), claim.get().value(), shortened(claim.get())));
            } else if (gaps.containsKey(fact)) {
                entries.add(new Entry(fact.key(), null, gaps.get(fact)));
            }
        }
        return entries;
    }

    /** With the file's name but not its folder. */
    private static String shortened(Claim claim) {
        return new Claim(claim.value(), claim.source().replaceFirst("(?s).*[/\\\\]", ""), claim.note(), claim.weight())
                .origin();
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
        for (Claim named : facts.all(Fact.NAMED_CONFIG)) {
            String name = named.value().toString().replaceFirst("(?s).*/", "");
            if (files.stream()
                    .noneMatch(file -> String.valueOf(file.getFileName()).equals(name))) {
                facts.warn(
                        "file-not-given",
                        named.source() + ": takes more settings from " + Words.quoted(name)
                                + ". Give init that file too.");
            }
        }
    }

    /** Tokens override steps, and steps override epochs, as they do in the trainers. */
    private void settleAmount() {
        if (facts.has(Fact.TOKENS)) {
            facts.drop(Fact.STEPS);
        }
        facts.best(Fact.STEPS)
                .filter(steps -> steps.number() <= TRIAL_STEPS)
                .ifPresent(steps -> facts.warn(
                        "trial-length",
                        steps.source() + ": runs only " + Format.count(steps.number(), "step")
                                + ". If that is a trial's length, give the real one with --tokens."));
        if (!facts.has(Fact.TOKENS) && !facts.has(Fact.STEPS)) {
            gap(
                    Fact.TOKENS,
                    "the token count",
                    "needed, such as 100B"
                            + facts.text(Fact.EPOCHS)
                                    .map(epochs -> "; or examples, tokens_per_example and epochs: " + epochs)
                                    .orElse(""));
        }
        facts.drop(Fact.EPOCHS);
    }

    private void findGaps(Optional<String> modelName) {
        if (!facts.has(Fact.MODEL)) {
            gap(
                    Fact.MODEL,
                    "the model's shape",
                    "needed: a preset, or the path of "
                            + modelName
                                    .map(name -> "the config.json of " + Words.quoted(name))
                                    .orElse("its config.json"));
        }
        Map<Fact, String> unsaid = new EnumMap<>(Map.of(
                Fact.REGION, "in no file; the default is us-east-1",
                Fact.SEQUENCE_LENGTH, "in no file; a default is used",
                Fact.GLOBAL_BATCH,
                        facts.has(Fact.REPLICA_BATCH)
                                ? "the files give it per GPU, but no GPU count"
                                : "in no file, or only as \"auto\"; a default is used",
                Fact.INSTANCE, "in no file; the default is ml.p5.48xlarge",
                Fact.NODES, "in no file, so it is searched"));
        unsaid.keySet().removeIf(facts::has);
        gaps.putAll(unsaid);
        if (!unsaid.isEmpty()) {
            facts.warn(
                    "not-given",
                    "No file gives " + unsaid.keySet().stream().map(Fact::label).collect(Collectors.joining(", "))
                            + ". Fill in what you know.");
        }
    }

    private void gap(Fact fact, String what, String advice) {
        gaps.put(fact, advice);
        facts.warn(
                "needed",
                "No file gives " + what + ", without which there is no plan. Fill in " + fact.label()
                        + ", or run init with --" + fact.label() + ".");
    }
}
