package dev.podplan.scenarios.internal.workload;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A Hugging Face config.json, as the inline shape of its text model. Each family is counted as Transformers builds it,
 * down to norms and biases; a type that {@link ModelType} does not list is refused.
 *
 * @param multimodal whether the config has more than the text model
 */
record ModelConfig(Node.Mapping shape, boolean multimodal) {

    static final String ROUGH_PLAN =
            "For a rough plan of any model, give its total and active sizes, like model: {parameters: 120B, active_parameters: 12B}.";

    private static final String TYPE = "model_type";
    private static final String TIED = "tie_word_embeddings";

    /** Throws with every problem in the config. */
    static ModelConfig read(Node document) {
        Section root = Section.root(document, new Problems());
        String name = root.required(
                        TYPE,
                        Words.TEXT,
                        "This is not a Hugging Face config.json; name one, or give the model as an inline shape.")
                .orElse("");
        root.problems().throwIfAny();
        Optional<ModelType> whole = ModelType.named(name);
        boolean multimodal =
                root.has("vision_config") || whole.filter(ModelType::multimodal).isPresent();
        Section outer = root.has("thinker_config") ? root.section("thinker_config") : root;
        Optional<Section> nested = Stream.of("text_config", "llm_config")
                .filter(key -> multimodal && outer.has(key))
                .findFirst()
                .map(outer::section);
        Section text = nested.orElse(root);
        String textName = text.optional(TYPE, Words.TEXT).orElse(name);
        ModelType type = ModelType.named(textName).orElseThrow(() -> unknown(root, name, textName));

        ConfigKeys config = new ConfigKeys(text, type.defaults(), nested.isPresent());
        ShapeBuilder shape = new ShapeBuilder();
        type.family().read(config, shape);
        config.context().ifPresent(context -> shape.set("context", context));
        Stream<Section> deciders =
                whole.filter(ModelType::tiesOutside).isPresent() ? Stream.of(outer, text) : Stream.of(text, outer);
        shape.enable(
                "tied_embeddings",
                deciders.flatMap(block -> block.optional(TIED, Words.BOOLEAN).stream())
                        .findFirst()
                        .orElseGet(() -> config.flag(TIED)));
        root.problems().throwIfAny();
        return new ModelConfig(shape.build(document.location()), multimodal);
    }

    private static BadInputException unknown(Section root, String name, String textName) {
        return new BadInputException(
                root.location(TYPE),
                TYPE,
                Words.quoted(name)
                        + (textName.equals(name) ? "" : ", with the text model " + Words.quoted(textName) + ",")
                        + " is an architecture that podplan cannot describe. " + ROUGH_PLAN
                        + " Or give an inline shape, or leave model out and give steps and measured."
                        + " docs/workloads.md says which types it knows.");
    }
}
