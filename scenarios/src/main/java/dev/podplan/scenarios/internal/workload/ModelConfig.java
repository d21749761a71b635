package dev.podplan.scenarios.internal.workload;

import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a Hugging Face config.json into the keys of an inline shape. Each family is counted as Transformers builds it,
 * down to norms and biases; a family that is not listed is refused.
 */
public final class ModelConfig {
    private static final Parser<Long> SIZE = Quantities.count(1, 10_000_000);
    private static final Parser<Long> SIZE_OR_NONE = Quantities.count(0, 10_000_000);
    /** Multimodal wrappers, of which only the text model counts. */
    private static final Map<String, String> TEXT_TYPES =
            Map.of("gemma3", "gemma3_text", "llama4", "llama4_text", "mistral3", "mistral");

    private static final Map<String, Consumer<ModelConfig>> FAMILIES = new TreeMap<>(Map.ofEntries(
            Map.entry("deepseek_v2", ModelFamilies::deepSeek),
            Map.entry("deepseek_v3", ModelFamilies::deepSeek),
            Map.entry("kimi_k2", ModelFamilies::deepSeek),
            Map.entry("falcon", ModelFamilies::falcon),
            Map.entry("gemma", ModelFamilies::gemma),
            Map.entry("gemma2", ModelFamilies::gemma2),
            Map.entry("gemma3_text", ModelFamilies::gemma3),
            Map.entry("gpt2", ModelFamilies::gpt2),
            Map.entry("gpt_neox", ModelFamilies::gptNeoX),
            Map.entry("gpt_oss", ModelFamilies::gptOss),
            Map.entry("granite", ModelFamilies::llama),
            Map.entry("llama", ModelFamilies::llama),
            Map.entry("llama4_text", ModelFamilies::llama4),
            Map.entry("mistral", ModelFamilies::mistral),
            Map.entry("mixtral", ModelFamilies::mixtral),
            Map.entry("mpt", ModelFamilies::mpt),
            Map.entry("olmo2", ModelFamilies::olmo2),
            Map.entry("olmo3", ModelFamilies::olmo3),
            Map.entry("phi3", ModelFamilies::phi3),
            Map.entry("qwen2", ModelFamilies::qwen2),
            Map.entry("qwen2_moe", ModelFamilies::qwen2Moe),
            Map.entry("qwen3", ModelFamilies::qwen3),
            Map.entry("qwen3_moe", ModelFamilies::qwen3Moe),
            Map.entry("smollm3", ModelFamilies::smolLm3)));

    final Section config;
    private final Section outer;
    private final Map<String, Long> sizes = new LinkedHashMap<>();
    private final Map<String, Boolean> flags = new LinkedHashMap<>();
    private long smallParameters;

    private ModelConfig(Section outer, Section config) {
        this.outer = outer;
        this.config = config;
    }

    /** The inline shape of a config; throws with every problem in it. */
    public static Node.Mapping shape(Node document) {
        Section outer = Section.root(document, new Problems());
        String type = outer.required(
                        "model_type",
                        Words.TEXT,
                        "This is not a Hugging Face config.json; name one, or give the model as an inline shape.")
                .orElse("");
        outer.problems().throwIfAny();
        Section text = TEXT_TYPES.containsKey(type) && outer.has("text_config") ? outer.section("text_config") : outer;
        String family = text.optional("model_type", Words.TEXT)
                .map(own -> TEXT_TYPES.getOrDefault(own, own))
                .orElse(TEXT_TYPES.getOrDefault(type, type));
        Consumer<ModelConfig> reader = FAMILIES.get(family);
        if (reader == null) {
            throw new BadInputException(
                    outer.location("model_type"),
                    "model_type",
                    Words.quoted(family) + " is an architecture that podplan cannot describe. It knows "
                            + String.join(", ", FAMILIES.keySet())
                            + ". Leave model out and give steps and measured, or give an inline shape if it is a plain transformer.");
        }
        ModelConfig model = new ModelConfig(outer, text);
        reader.accept(model);
        outer.problems().throwIfAny();
        model.set("other_parameters", model.smallParameters);
        Map<String, Node> keys = new LinkedHashMap<>();
        BiConsumer<String, Object> add =
                (key, value) -> keys.put(key, new Node.Scalar(value.toString(), document.location()));
        model.sizes.forEach(add);
        model.flags.forEach(add);
        return new Node.Mapping(keys, document.location());
    }

    /** The value of the first of the keys that the config has. */
    long need(String key, String... aliases) {
        String present = Stream.concat(Stream.of(key), Stream.of(aliases))
                .filter(config::has)
                .findFirst()
                .orElse(key);
        return config.required(present, SIZE, "The model's size depends on it: use the complete config.json.")
                .orElse(1L);
    }

    long number(String key, long fallback) {
        return config.optional(key, SIZE_OR_NONE).orElse(fallback);
    }

    /** For keys where null means none, and absence the family's default. */
    long nullable(String key, long fallback) {
        return number(key, config.keys().contains(key) ? 0 : fallback);
    }

    boolean flag(String key, boolean fallback) {
        return config.optional(key, Words.BOOLEAN).orElse(fallback);
    }

    /** The items of a list; empty where the key is absent. */
    Optional<List<String>> items(String key) {
        return config.node(key)
                .filter(Node.Sequence.class::isInstance)
                .map(list -> ((Node.Sequence) list)
                        .items().stream()
                                .map(item -> item instanceof Node.Scalar scalar ? scalar.text() : "")
                                .toList());
    }

    /** A key of the shape, as set so far. */
    long get(String key) {
        return sizes.getOrDefault(key, 0L);
    }

    void set(String key, long value) {
        sizes.put(key, value);
    }

    void set(String key, boolean value) {
        flags.put(key, value);
    }

    void body(long layers, long hidden, long ffn, long vocab, boolean gated, boolean tiedByDefault) {
        set("layers", layers);
        set("hidden", hidden);
        set("ffn", ffn);
        set("vocab", vocab);
        set("gated_mlp", gated);
        set(
                "tied_embeddings",
                flag(
                        "tie_word_embeddings",
                        outer.optional("tie_word_embeddings", Words.BOOLEAN).orElse(tiedByDefault)));
        Stream.of("max_position_embeddings", "n_positions", "max_seq_len")
                .flatMap(key -> config.optional(key, Quantities.count(1, 1_000_000_000)).stream())
                .findFirst()
                .ifPresent(context -> set("context", context));
    }

    void heads(long heads, long kvHeads, long headDim) {
        set("heads", heads);
        set("kv_heads", kvHeads);
        set("head_dim", headDim);
    }

    long queryWidth() {
        return get("heads") * get("head_dim");
    }

    long keyWidth() {
        return get("kv_heads") * get("head_dim");
    }

    /** Norms of that many parameters a hidden unit: so many in each layer, and the final one. */
    void norms(int inLayer, int parametersAUnit) {
        small((inLayer * get("layers") + 1) * parametersAUnit * get("hidden"));
    }

    void small(long parameters) {
        smallParameters += parameters;
    }

    void smallInLayer(long parameters) {
        small(parameters * get("layers"));
    }

    void attentionBiases(boolean present) {
        smallInLayer(present ? queryWidth() + 2 * keyWidth() + get("hidden") : 0);
    }

    void feedForwardBiases(boolean present) {
        smallInLayer(present ? (flags.getOrDefault("gated_mlp", false) ? 2 : 1) * get("ffn") + get("hidden") : 0);
    }

    /** The config's {@code layer_types} say which layers have the window; without them, the family's own count holds. */
    void window(long size, long usualLayers) {
        Optional<List<String>> types = items("layer_types");
        types.flatMap(all -> all.stream()
                        .filter(type -> !type.matches("(full|sliding|chunked)_attention"))
                        .findFirst())
                .ifPresent(
                        type -> config.reject(
                                "layer_types",
                                Words.quoted(type)
                                        + " is a layer that podplan cannot describe. Leave model out and give steps and measured."));
        long layers = types.map(all -> all.stream()
                        .filter(type -> !type.equals("full_attention"))
                        .count())
                .orElse(usualLayers);
        if (size > 0 && layers > 0) {
            set("window", size);
            set("window_layers", Math.min(layers, get("layers")));
        }
    }

    void experts(long count, long perToken, long ffn, long sharedFfn, IntPredicate hasExperts) {
        long dense = IntStream.range(0, (int) get("layers"))
                .filter(hasExperts.negate())
                .count();
        if (dense < get("layers")) {
            set("experts", count);
            set("experts_per_token", perToken);
            set("expert_ffn", ffn);
            set("shared_expert_ffn", sharedFfn);
            set("dense_layers", dense);
        }
    }
}
