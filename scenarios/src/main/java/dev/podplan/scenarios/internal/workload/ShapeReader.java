package dev.podplan.scenarios.internal.workload;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.workload.Attention;
import dev.podplan.engine.internal.workload.Model;
import dev.podplan.scenarios.internal.input.Parser;
import dev.podplan.scenarios.internal.input.Quantities;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a model's shape from the keys that an inline model and a table of runs share. */
public final class ShapeReader {
    private static final int MOST = 10_000_000;
    private static final Parser<Integer> SIZE = Quantities.integer(1, MOST);
    private static final Parser<Integer> SIZE_OR_NONE = Quantities.integer(0, MOST);
    private static final Parser<Integer> FEW = Quantities.integer(1, 4096);
    private static final double MOST_PARAMETERS = 1e14;

    private ShapeReader() {}

    /** Empty where the shape has a problem, which is then reported. */
    public static Optional<Model> read(Section shape) {
        Optional<Integer> layers = shape.required("layers", FEW, "Give the number of transformer layers.");
        Optional<Integer> hidden = shape.required("hidden", Quantities.integer(1, 1_000_000), "Give the hidden size.");
        Optional<Integer> vocab = shape.required("vocab", SIZE, "Give the size of the vocabulary.");
        Optional<Attention> attention = attention(shape, hidden, layers.orElse(MOST));
        Optional<Model.Experts> experts = experts(shape, layers.orElse(MOST));
        boolean hasDenseLayers = experts.isPresent() && experts.get().layers() < layers.orElse(MOST);
        Optional<Integer> ffn = hasDenseLayers
                ? shape.required("ffn", SIZE, "Give the width of the feed-forward block.")
                : shape.optional("ffn", SIZE_OR_NONE).or(() -> Optional.of(0));
        boolean gated = or(shape, "gated_mlp", Words.BOOLEAN, true);
        boolean tied = or(shape, "tied_embeddings", Words.BOOLEAN, false);
        Optional<Long> other = shape.optional("other_parameters", Quantities.count(0, 1_000_000_000_000L));
        if (Stream.of(layers, hidden, vocab, attention, experts, ffn).anyMatch(Optional::isEmpty)) {
            return Optional.empty();
        }
        long norms = (2L * layers.get() + 1) * hidden.get();
        Model model = new Model(
                layers.get(),
                hidden.get(),
                ffn.get(),
                vocab.get(),
                gated,
                tied,
                attention.get(),
                experts.get(),
                other.orElse(norms));
        double widths = model.denseWidth()
                + (double) model.experts().count() * model.experts().ffn()
                + (double) model.attention().projectedWidth();
        if (3 * widths * model.hidden() * model.layers() > MOST_PARAMETERS) {
            shape.reject("has more than the limit of 100T parameters. Check its sizes.");
            return Optional.empty();
        }
        return Optional.of(model);
    }

    private static Optional<Attention> attention(Section shape, Optional<Integer> hidden, int layers) {
        Optional<Integer> heads = shape.required("heads", FEW, "Give the number of attention heads.");
        int kvHeads = or(
                shape,
                "kv_heads",
                FEW.where(count -> heads.orElse(count) % count == 0, "must divide heads."),
                heads.orElse(1));
        boolean derivable = heads.isEmpty() || hidden.isEmpty() || hidden.get() % heads.get() == 0;
        Optional<Integer> headDim = derivable
                ? Optional.of(or(shape, "head_dim", FEW, hidden.orElse(1) / heads.orElse(1)))
                : shape.required("head_dim", FEW, "Give it, since heads does not divide hidden.");
        int valueDim = shape.optional("value_dim", FEW).or(() -> headDim).orElse(1);
        Attention.Latent latent = new Attention.Latent(
                shape.optional("query_rank", SIZE_OR_NONE).orElse(0),
                shape.optional("kv_rank", SIZE_OR_NONE).orElse(0),
                shape.optional(
                                "rope_dim",
                                SIZE_OR_NONE.where(size -> size <= headDim.orElse(size), "must not exceed head_dim."))
                        .orElse(0));
        Optional<Integer> window = shape.optional("window", SIZE);
        int windowLayers =
                shape.optional("window_layers", Quantities.integer(0, layers)).orElse(layers);
        boolean chunked = shape.optional("window_chunked", Words.BOOLEAN).orElse(false);
        return heads.flatMap(count -> headDim.map(size -> new Attention(
                count,
                kvHeads,
                size,
                valueDim,
                latent,
                window.map(tokens -> new Attention.Window(tokens, windowLayers, chunked))
                        .orElse(Attention.Window.NONE))));
    }

    private static Optional<Model.Experts> experts(Section shape, int layers) {
        int count = shape.optional("experts", Quantities.integer(0, 65_536)).orElse(0);
        int shared = shape.optional("shared_expert_ffn", SIZE_OR_NONE).orElse(0);
        int expertLayers = layers
                - shape.optional("dense_layers", Quantities.integer(0, layers - 1))
                        .orElse(0);
        boolean biased = shape.optional("expert_bias", Words.BOOLEAN).orElse(false);
        if (count == 0) {
            Stream.of("experts_per_token", "expert_ffn")
                    .forEach(key -> shape.optional(
                            key,
                            SIZE_OR_NONE.where(
                                    size -> size == 0, "needs experts, the number of routed experts in a layer.")));
            return Optional.of(Model.Experts.NONE);
        }
        Optional<Integer> perToken = shape.required(
                "experts_per_token", Quantities.integer(1, count), "Give how many experts each token goes to.");
        Optional<Integer> ffn = shape.required("expert_ffn", SIZE, "Give the width of one expert.");
        return perToken.flatMap(
                chosen -> ffn.map(width -> new Model.Experts(count, chosen, width, shared, expertLayers, biased)));
    }

    private static <T> T or(Section shape, String key, Parser<T> parser, T fallback) {
        return shape.optional(key, parser).orElseGet(() -> {
            shape.record(key, String.valueOf(fallback), Origin.DEFAULT, null, "usual for a transformer");
            return fallback;
        });
    }
}
