package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.FileKinds;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.TextFiles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;

/** Recognises a configuration by its content and has it read. */
final class ConfigFiles {
    /** The first that recognises a file reads it. */
    private static final List<ConfigFormat> FORMATS = List.of(
            new HyperPodCluster(),
            new ProvisioningParameters(),
            new FsxFileSystem(),
            new ModelFile(),
            new HyperPodRecipe(),
            new NemoRecipe(),
            new Torchtitan(),
            new Accelerate(),
            new DeepSpeed(),
            new TrainerArguments());

    private static final Pattern SCRIPT = Pattern.compile(
            "(?m)\\A\\s*+#!.{0,40}sh\\b|^#SBATCH|^[ \\t]*+(?:srun|torchrun|deepspeed|accelerate launch) ++[^ :=]");
    private static final Pattern TOML = Pattern.compile("(?m)^[ \\t]*+\\[[a-z_.]++][ \\t]*+(?:#.*+)?$");
    private static final Pattern TEMPLATE =
            Pattern.compile("\"Instance(?:Type|Count)\"\\s*+:\\s*+\"?\\$\\{?(\\w++)|\"\\s*+:\\s*+\\$\\{?(\\w++)");

    private ConfigFiles() {}

    static void read(Path file, Facts facts, Problems problems) {
        // As pasted from a web page: with its code fences and no-break spaces.
        String text = TextFiles.read(file).replace('\u00a0', ' ').replaceAll("(?m)^```\\w*+$", "");
        Location whole = TextFiles.whole(file);
        Function<Node, Config> opened = root -> new Config(root, file.toString(), Claim.Weight.FILE, facts, problems);
        if (SCRIPT.matcher(text).find()) {
            JobScript.read(
                    text, new Config(new Node.Nothing(whole), file.toString(), Claim.Weight.FLAG, facts, problems));
            return;
        }
        refuseTemplate(text, whole);
        Optional<String> elsewhere = FileKinds.advice(text.substring(0, Math.min(text.length(), 1 << 16)), "init");
        Config config;
        try {
            config =
                    opened.apply(TOML.matcher(text).find() ? toml(text, whole) : Documents.parse(text, whole.source()));
        } catch (BadInputException e) {
            throw elsewhere
                    .map(advice -> new BadInputException(whole, "", advice))
                    .orElse(e);
        }
        FORMATS.stream()
                .filter(format -> format.recognises(config))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        whole,
                        "",
                        elsewhere.orElse("is no configuration that podplan knows. It reads HyperPod cluster JSON,"
                                + " provisioning_parameters.json, FSx JSON, job scripts, DeepSpeed, accelerate and Trainer"
                                + " settings, HyperPod and NeMo recipes, torchtitan TOML and a model's config.json.")))
                .read(config);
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
