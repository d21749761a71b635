package dev.podplan.scenarios.internal.configs;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A Llama-like model whose sizes a recipe or a command spells out. Its sizes are trusted over its name. */
final class ModelShape {
    /** Each key of a {@code config.json}, followed by the other names that trainers give it. */
    private static final List<List<String>> SIZES = List.of(
            List.of("num_hidden_layers", "num_layers"),
            List.of("hidden_size", "hidden_width"),
            List.of("intermediate_size", "ffn_hidden_size"),
            List.of("num_attention_heads", "num_heads"),
            List.of("num_key_value_heads", "num_query_groups", "num_attention_heads", "num_heads"),
            List.of("vocab_size", "padded_vocab_size"));

    private ModelShape() {}

    static void read(Config block) {
        boolean gated = block.words("model_type").matches("llama.*|mistral.*")
                || block.isOn("swiglu")
                || block.words("activation").contains("swiglu");
        if (!gated || block.isOn("moe") || block.has("num_experts", "num_moe_experts")) {
            return;
        }
        Map<String, Object> shape = new LinkedHashMap<>(Map.of("model_type", "llama"));
        for (List<String> names : SIZES) {
            block.count(names.toArray(String[]::new)).ifPresent(size -> shape.put(names.get(0), size));
        }
        if (shape.size() > SIZES.size()) {
            boolean megatronTies = block.isOn("swiglu") && !block.isOn("untie_embeddings_and_output_weights");
            if (megatronTies || block.isOn("tie_word_embeddings", "share_embeddings_and_output_weights")) {
                shape.put("tie_word_embeddings", true);
            }
            block.imply(Fact.MODEL, shape, "");
        }
    }
}
