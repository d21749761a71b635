package dev.podplan.scenarios.internal.workload;

import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.workload.Model;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.BadValueException;
import dev.podplan.scenarios.internal.input.Documents;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.ScenarioFiles;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Reads a job's model: a preset, a Hugging Face config.json or an inline shape. */
public final class Models {
    private static final String KEY = "model";

    private static final Warning TEXT_ONLY = new Warning(
            "text-model-only",
            "This is a vision-language model, and only its text model is planned. Count image tokens in the sequence; the"
                    + " vision encoder's time and memory are left out.");

    /**
     * A model as it was read.
     *
     * @param context the longest sequence that it was built for, where that is known
     * @param warnings about how it differs from the real one
     */
    public record Found(Model model, Optional<Integer> context, List<Warning> warnings) {}

    private static final class Presets {
        /** Not a {@link Section}, which notes what is asked of it and so cannot be shared between threads. */
        static final Map<String, Node> ALL = ((Node.Mapping) Documents.bundled("models.yaml")).entries();
    }

    private Models() {}

    public static List<String> presets() {
        return List.copyOf(Presets.ALL.keySet());
    }

    public static Found preset(String name) {
        ModelConfig config = ModelConfig.read(Objects.requireNonNull(Presets.ALL.get(name), name));
        Section shape = Section.root(config.shape(), new Problems());
        return inline(shape, config.multimodal())
                .orElseThrow(() -> new BadInputException(shape.problems().list()));
    }

    /** The job's model as the scenario spells it, where that is a preset. */
    public static Optional<String> presetAsNamed(Section job) {
        return job.recorded(KEY);
    }

    /** Empty where the model is absent, or has a problem, which is then reported. A config is recorded as its inline shape. */
    static Optional<Found> read(Section job, ScenarioFiles files) {
        try {
            if (job.node(KEY).orElse(null) instanceof Node.Mapping block) {
                return block.entries().containsKey("model_type") ? config(job, block) : inline(job.section(KEY), false);
            }
            int problems = job.problems().list().size();
            Optional<Path> file =
                    job.optional(KEY, text -> configFile(text, files)).flatMap(found -> found);
            if (job.problems().list().size() > problems) {
                return Optional.empty();
            }
            if (file.isPresent()) {
                return config(job, Documents.read(file.get()));
            }
            return job.optional(KEY, Models::presetName).map(Models::preset);
        } catch (BadInputException e) {
            job.problems().addAll(e.problems());
            return Optional.empty();
        }
    }

    private static Optional<Found> config(Section job, Node document) {
        ModelConfig config = ModelConfig.read(document);
        return inline(job.adopt(KEY, config.shape()), config.multimodal());
    }

    private static Optional<Found> inline(Section shape, boolean multimodal) {
        Optional<Integer> context = shape.optional("context", Quantities.integer(1, 1_000_000_000));
        if (shape.has("parameters") || shape.has("active_parameters")) {
            return RoughModel.read(shape).map(model -> new Found(model, context, List.of(RoughModel.WARNING)));
        }
        return ShapeReader.read(shape)
                .map(model -> new Found(model, context, multimodal ? List.of(TEXT_ONLY) : List.of()));
    }

    /** A preset wins over a folder of the same name, so that a scenario means the same wherever it lies. */
    private static Optional<Path> configFile(String text, ScenarioFiles files) {
        boolean pathLike = text.toLowerCase(Locale.ROOT).endsWith(".json") || text.matches("[./].*");
        if (!pathLike && presets().contains(text)) {
            return Optional.empty();
        }
        Path path;
        try {
            path = files.resolve(text);
        } catch (BadValueException e) {
            if (pathLike) {
                throw e;
            }
            return Optional.empty();
        }
        Path file = Files.isDirectory(path) ? files.resolve(text + "/config.json") : path;
        return Optional.of(file)
                .filter(found -> pathLike || Files.isRegularFile(found))
                .map(files::noted);
    }

    /** Hub names such as {@code meta-llama/Meta-Llama-3.1-8B-Instruct} stand for their base model. */
    public static String presetName(String text) {
        String bare = text.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("(.*/)?(meta-|nvidia-)?", "")
                .replaceFirst("(-(instruct|thinking|chat|base|it|pt|hf|bf16|2507|v0\\.3|17b-\\d+e))+$", "");
        return presets().stream()
                .filter(name -> squeezed(name).equals(squeezed(bare)))
                .findFirst()
                .orElseThrow(() -> new BadValueException("is neither a preset nor the path of a config.json. "
                        + Words.advice(bare, presets()) + " " + ModelConfig.ROUGH_PLAN));
    }

    private static String squeezed(String name) {
        return name.replaceAll("[-_ ]", "");
    }
}
