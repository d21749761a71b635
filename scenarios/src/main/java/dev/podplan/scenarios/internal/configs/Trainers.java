package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.configs.Settings.Setting;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Words;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file's or a command's settings by the table of other tools' key names, {@code trainers.yaml}. */
final class Trainers {
    private static final Map<String, Node> FILE = TrainerRules.entries(Documents.bundled("trainers.yaml"));
    private static final Map<String, TrainerRules> TABLE = new LinkedHashMap<>();
    private static final Pattern MATTERS = anyOf("matters");
    private static final Pattern HARMLESS = anyOf("harmless");
    /** Names that say nothing without that of their block, as in {@code compile.enable}. */
    private static final Pattern OWN_NAME = Pattern.compile(
            "([^.]++\\.(enabled?|name|type|mode|device|r|rank|bits|size|length|steps|stage|degree|_target_|_component_)|[^.]++)$");
    /** A degree of 1 is no parallelism. */
    private static final Pattern DEGREE = Pattern.compile("(?!.*batch_size).*(size|degree|dim|steps|batches)");

    static {
        TrainerRules.entries(part("trainers")).forEach((name, entry) -> TABLE.put(name, TrainerRules.of(entry)));
    }

    private final Config file;
    /** An entry's own rule goes before those of the entries that it includes, so the first word on a fact stands. */
    private final Set<Fact> stated = EnumSet.noneOf(Fact.class);

    private final Set<Fact> implied = EnumSet.noneOf(Fact.class);

    private Trainers(Config file) {
        this.file = file;
    }

    static Optional<TrainerRules> recognise(Settings settings) {
        return TABLE.values().stream()
                .filter(trainer -> trainer.recognises(settings))
                .findFirst();
    }

    static List<String> titles() {
        return TABLE.values().stream()
                .filter(trainer -> !trainer.signs().isEmpty())
                .map(TrainerRules::title)
                .distinct()
                .toList();
    }

    static TrainerRules named(String name) {
        return Objects.requireNonNull(TABLE.get(name), name);
    }

    /** Makes each entry's claims in the file's name, then names the settings that matter and that none understood. */
    static void read(List<TrainerRules> trainers, Settings settings, Config file) {
        Trainers reading = new Trainers(file);
        trainers.forEach(trainer -> reading.read(trainer, trainer.title(), settings));
        settings.leftOver().stream()
                .filter(Trainers::matters)
                .forEach(setting -> file.notUnderstood(setting.location(), setting.path(), setting.text()));
    }

    private static boolean matters(Setting setting) {
        Matcher name = OWN_NAME.matcher(setting.path());
        return !setting.path().matches("[($].*")
                && name.find()
                && MATTERS.matcher(name.group()).find()
                && !HARMLESS.matcher(setting.path()).find()
                && !(setting.text().equals("1") && DEGREE.matcher(name.group()).matches());
    }

    private void read(TrainerRules trainer, String title, Settings settings) {
        trainer.keys()
                .forEach((fact, rules) -> rules.forEach(rule -> value(fact, rule, settings, true)
                        // Two keys that give different counts are a disagreement to report. A command may name
                        // several files, and call a model by a nickname as well as by its path.
                        .filter(value -> stated.add(fact)
                                || fact.kind() == Fact.Kind.COUNT
                                || fact == Fact.NAMED_CONFIG
                                || fact == Fact.MODEL_NAME)
                        .ifPresent(value -> file.say(
                                fact,
                                value,
                                rule.value().isEmpty() ? "" : rule.when().describe(settings)))));
        trainer.defaults()
                .forEach((fact, rules) -> rules.forEach(rule -> value(fact, rule, settings, false)
                        .filter(value -> implied.add(fact))
                        .ifPresent(value -> {
                            String why =
                                    rule.value().isEmpty() ? "" : rule.when().describe(settings);
                            file.imply(
                                    fact,
                                    value,
                                    why.isEmpty() && rule.value().isPresent() ? "the default of " + title : why);
                        })));
        trainer.warnings()
                .forEach((code, conditions) -> conditions.stream()
                        .filter(when -> when.unsettled(settings).isEmpty() && when.holds(settings))
                        .findFirst()
                        .ifPresent(when -> {
                            when.understand(settings);
                            String message = String.join(
                                    "",
                                    TrainerRules.texts(Objects.requireNonNull(TrainerRules.entries(part("warnings"))
                                            .get(code))));
                            file.warn(code, when.fill(message, settings));
                        }));
        trainer.understood().stream()
                .filter(condition -> condition.holds(settings))
                .forEach(condition -> condition.understand(settings));
        trainer.includes()
                .forEach((name, blocks) -> blocks.stream()
                        .flatMap(block -> settings.under(block).stream())
                        .forEach(block -> read(named(name), title, block)));
    }

    /** A default only asks whether a key is there, so a variable will do for it: {@code --lora_r $RANK} means LoRA. */
    private Optional<Object> value(Fact fact, TrainerRules.Rule rule, Settings settings, boolean exact) {
        SettingMatch when = rule.when();
        Optional<Setting> variable = when.unsettled(settings).filter(unused -> exact && fact.kind() != Fact.Kind.PATH);
        if (variable.isPresent()) {
            settings.understand(variable.get());
            file.unsettled(
                    fact, variable.get().path().replace("$", ""), variable.get().text());
            return Optional.empty();
        }
        if (!when.holds(settings)) {
            return Optional.empty();
        }
        if (rule.value().isPresent()) {
            when.understand(settings);
            return Optional.of(fact.kind().parse(when.fill(rule.value().get(), settings)));
        }
        Setting setting = when.subject(settings).orElseThrow();
        if (setting.list()) {
            return Optional.empty();
        }
        when.understand(settings);
        settings.understand(setting);
        try {
            return Optional.of(fact.kind().parse(setting.text()));
        } catch (BadValueException e) {
            file.reject(setting.location(), setting.path(), Words.quoted(setting.text()) + " " + e.getMessage());
            return Optional.empty();
        }
    }

    private static Node part(String name) {
        return Objects.requireNonNull(FILE.get(name), name);
    }

    private static Pattern anyOf(String name) {
        return Pattern.compile(String.join("|", TrainerRules.texts(part(name))));
    }
}
