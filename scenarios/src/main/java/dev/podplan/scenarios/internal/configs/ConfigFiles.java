package dev.podplan.scenarios.internal.configs;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.FileKinds;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.TextFiles;
import dev.podplan.scenarios.internal.input.Words;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;

/** Recognises a configuration by its content and has it read. */
final class ConfigFiles {
    /** The first that recognises a document reads it. Trainers come last, and are a table. */
    private static final List<ConfigFormat> FORMATS = List.of(
            new CloudFormation(),
            new KubernetesJob(),
            new SkyPilotTask(),
            new HyperPodCluster(),
            new ProvisioningParameters(),
            new FsxFileSystem(),
            new ModelFile());

    /** The first line that is no comment opens YAML, JSON or TOML. */
    private static final Pattern DOCUMENT =
            Pattern.compile("(?:[ \\t]*+(?:#.*+)?+\\n)*+\\s*+(?:---|[{]|\\[(?! )|- |[\\w.\"'-]++[ \\t]*+:(?:\\s|$))");

    private static final Pattern SHEBANG = Pattern.compile("(?m)\\A\\s*+#!.{0,40}sh\\b|^#SBATCH");
    private static final Pattern LAUNCH =
            Pattern.compile("(?m)^[ \\t]*+(?:srun|torchrun|deepspeed|accelerate launch) ++[^ :=]");
    /** A flag, a variable or a known program at the start of a line. */
    private static final Pattern SHELL = Pattern.compile(
            "(?m)(?:^|[\\s(\"'])--[a-z]|^[ \\t]*+(?:(?:export )?\\w++\\+?=\\S|python|swift|megatron|axolotl|llamafactory-cli|tune|automodel)");

    private static final Pattern TOML = Pattern.compile("(?m)^[ \\t]*+\\[[a-z_.\\d]++][ \\t]*+(?:#.*+)?$");
    private static final Pattern PYTHON = Pattern.compile("(?m)^(?:import [\\w.]++|from [\\w.]++ import )");
    private static final Pattern TERRAFORM = Pattern.compile(
            "(?m)^(?:(?:resource|variable|module|provider|data) \"[\\w-]++\"|(?:terraform|locals) \\{|[a-z_\\d]++ ++= ++[\"\\[{])");
    private static final Pattern TEMPLATE =
            Pattern.compile("\"Instance(?:Type|Count)\"\\s*+:\\s*+\"?\\$\\{?(\\w++)|\"\\s*+:\\s*+\\$\\{?(\\w++)");

    private static final Pattern JINJA = Pattern.compile("(?m)(?:^|:|-)[ \\t]*+(?:\\{\\{|\\{%)");

    private static final String UNRENDERED =
            "is a Helm or Jinja template. Give init what it renders to, as helm template or kubectl get -o yaml prints it.";
    private static final String NO_TERRAFORM =
            "is Terraform, which podplan does not read. Give init the cluster that it made: aws sagemaker"
                    + " describe-cluster --cluster-name NAME > cluster.json. If there is none yet, write region,"
                    + " cluster.instance and cluster.nodes into the draft.";
    private static final String UNKNOWN = "is no configuration that podplan knows. It reads HyperPod and FSx JSON,"
            + " CloudFormation, Kubernetes and SkyPilot jobs, job scripts, a model's config.json, and the settings of ";

    private ConfigFiles() {}

    static void read(Path path, Facts facts, Problems problems) {
        // As pasted from a web page: with its code fences and no-break spaces.
        String text = TextFiles.read(path).replace('\u00a0', ' ').replaceAll("(?m)^```\\w*+$", "");
        Location whole = TextFiles.whole(path);
        Config file = new Config(new Node.Nothing(whole), path.toString(), Claim.Weight.FILE, facts, problems);
        Optional<String> elsewhere = FileKinds.advice(text.substring(0, Math.min(text.length(), 1 << 16)), "init");
        boolean document =
                DOCUMENT.matcher(text).lookingAt() || TOML.matcher(text).find();
        boolean shebang = SHEBANG.matcher(text).find();
        if (whole.source().matches("(?s).*\\.(tf(vars|state)?(\\.json)?|hcl)")) {
            throw new BadInputException(whole, "", NO_TERRAFORM);
        }
        if (!shebang && !document) {
            refuseProgram(text, whole);
        }
        if (shebang
                || (!document && LAUNCH.matcher(text).find())
                || (!document && elsewhere.isEmpty() && SHELL.matcher(text).find())) {
            JobScript.read(text, file, Map.of());
            return;
        }
        refuseTemplate(text, whole);
        boolean known;
        try {
            known = readDocuments(text, file);
        } catch (BadInputException e) {
            throw elsewhere
                    .or(() -> Optional.of(UNRENDERED)
                            .filter(unused -> JINJA.matcher(text).find()))
                    .map(advice -> new BadInputException(whole, "", advice))
                    .orElse(e);
        }
        if (!known) {
            throw new BadInputException(whole, "", elsewhere.orElse(UNKNOWN + Format.list(Trainers.titles()) + "."));
        }
    }

    /** What a script writes to a file is often DeepSpeed's or a trainer's settings, and may be anything else. */
    static void readWritten(String text, Config script) {
        Location place = script.root().location();
        try {
            for (Node root :
                    Documents.ofAnotherTool("\n".repeat(place.line() - 1) + text, place.source(), new Problems())) {
                readSettings(script.of(root));
            }
        } catch (BadInputException e) {
            if (text.contains("zero_optimization")) {
                script.warn(
                        "unresolved",
                        "writes DeepSpeed's settings on line " + place.line()
                                + ", with values that it does not settle. Give init the file that it writes.");
            }
        }
    }

    private static boolean readDocuments(String text, Config file) {
        Location whole = file.root().location();
        Problems overridden = new Problems();
        List<Node> documents = TOML.matcher(text).find()
                ? List.of(toml(text, whole))
                : Documents.ofAnotherTool(text, whole.source(), overridden);
        overridden
                .list()
                .forEach(repeat -> file.warn(
                        "repeated-key",
                        "line " + repeat.location().line() + ": " + Words.quoted(repeat.key()) + " "
                                + repeat.message()));
        boolean known = false;
        for (Node root : documents) {
            Config document = file.of(root);
            Optional<ConfigFormat> format =
                    FORMATS.stream().filter(each -> each.recognises(document)).findFirst();
            format.ifPresent(found -> found.read(document));
            known |= format.isPresent() || readSettings(document) || readConfigMap(document);
        }
        if (!known && documents.stream().anyMatch(root -> file.of(root).has("apiVersion"))) {
            throw new BadInputException(
                    whole,
                    "",
                    "is a Kubernetes manifest without a job that asks for GPUs or runs a trainer. Give init the PyTorchJob, HyperPodPyTorchJob or Job.");
        }
        return known;
    }

    /** A Kubernetes job often keeps its script and its trainer's settings in a ConfigMap next to it. */
    private static boolean readConfigMap(Config document) {
        if (!document.words("kind").equals("configmap")) {
            return false;
        }
        boolean known = false;
        for (Map.Entry<String, Config> entry : document.at("data").entries().entrySet()) {
            Config held = entry.getValue();
            if (held.written().strip().contains("\n")
                    && held.trial(ConfigFiles::readHeld).showTraining()) {
                readHeld(held);
                document.say(Fact.HELD_FILE, entry.getKey());
                known = true;
            }
        }
        return known;
    }

    private static void readHeld(Config held) {
        String text = held.written();
        if (DOCUMENT.matcher(text).lookingAt()) {
            readWritten(text, held);
        } else {
            JobScript.read(text, held, Map.of());
        }
    }

    private static boolean readSettings(Config document) {
        Settings settings = Settings.of(document.root());
        Optional<TrainerRules> trainer = Trainers.recognise(settings);
        trainer.ifPresent(found -> Trainers.read(List.of(found), settings, document));
        return trainer.isPresent();
    }

    private static void refuseProgram(String text, Location whole) {
        if (PYTHON.matcher(text).find()) {
            throw new BadInputException(
                    whole,
                    "",
                    "is a Python program, which podplan does not run. Give init the command that starts it, or its settings as YAML.");
        }
        if (TERRAFORM.matcher(text).find() && !SHELL.matcher(text).find()) {
            throw new BadInputException(whole, "", NO_TERRAFORM);
        }
    }

    private static void refuseTemplate(String text, Location whole) {
        List<String> variables = TEMPLATE.matcher(text)
                .results()
                .map(found -> "${" + Objects.requireNonNullElse(found.group(1), found.group(2)) + "}")
                .distinct()
                .limit(20)
                .toList();
        if (!variables.isEmpty() && text.contains("\"Instance")) {
            throw new BadInputException(
                    whole,
                    "",
                    "is a template that still holds " + String.join(", ", variables)
                            + ". Set them and fill it in: envsubst < TEMPLATE > cluster.json");
        }
    }

    /** As one block whose keys are the dotted paths. */
    private static Node toml(String text, Location whole) {
        TomlParseResult table;
        try {
            table = Toml.parse(text);
        } catch (StackOverflowError e) {
            // The library parses recursively and has no depth limit of its own.
            throw new BadInputException(whole, "", "is nested too deeply to be a configuration.");
        } catch (AssertionError e) {
            // With assertions on, the library asserts on a broken escape that it otherwise reports.
            throw new BadInputException(whole, "", "not valid TOML: check the backslashes in quoted text.");
        }
        if (table.hasErrors()) {
            throw new BadInputException(
                    new Location(
                            whole.source(), table.errors().get(0).position().line()),
                    "",
                    "not valid TOML: " + table.errors().get(0).getMessage());
        }
        Map<String, Node> entries = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : table.dottedEntrySet()) {
            TomlPosition position = table.inputPositionOf(entry.getKey());
            Object value = entry.getValue() instanceof TomlArray array ? array.toList() : entry.getValue();
            entries.put(
                    entry.getKey(),
                    new Node.Scalar(
                            value.toString(), new Location(whole.source(), position == null ? 0 : position.line())));
        }
        return new Node.Mapping(entries, whole);
    }
}
