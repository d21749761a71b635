package dev.podplan.engine.internal.workload;

/**
 * The shape of a decoder-only transformer.
 *
 * @param ffn the width of a dense layer's feed-forward block
 * @param gated whether feed-forward blocks have three matrices, as in SwiGLU, rather than two
 * @param otherParameters norms, biases and learned positions: all that is not a weight matrix or an expert's bias
 */
public record Model(
        int layers,
        int hidden,
        int ffn,
        int vocab,
        boolean gated,
        boolean tiedEmbeddings,
        Attention attention,
        Experts experts,
        long otherParameters) {
    /**
     * The routed feed-forward blocks of a mixture of experts.
     *
     * @param layers how many of the model's layers have them, in place of the dense block
     * @param sharedFfn the total width of the experts that every token passes through
     */
    public record Experts(int count, int perToken, int ffn, int sharedFfn, int layers, boolean biased) {
        public static final Experts NONE = new Experts(0, 0, 0, 0, 0, false);
    }

    public boolean isMixture() {
        return experts.layers() > 0;
    }

    public long parameters() {
        return parametersWith(experts.count());
    }

    /** The parameters that one token touches, embeddings included. */
    public long activeParameters() {
        return parametersWith(experts.perToken());
    }

    /** The matrices of one feed-forward block of that width. */
    public long feedForwardParameters(int width) {
        return (gated ? 3L : 2L) * hidden * width;
    }

    /** The width of feed-forward that every token passes through, averaged over the layers. */
    public double denseWidth() {
        return ((double) ffn * (layers - experts.layers()) + (double) experts.sharedFfn() * experts.layers()) / layers;
    }

    /** LoRA's two thin matrices beside every attention and dense feed-forward matrix. */
    public long adapterParameters(int rank) {
        double attentionEdges = 4.0 * hidden + attention.projectedWidth() + attention.outputWidth();
        double feedForwardEdges = denseWidth() == 0 ? 0 : (gated ? 3 : 2) * (hidden + denseWidth());
        return Math.round((attentionEdges + feedForwardEdges) * rank * layers);
    }

    /** Forward operations of one token in the layers' weight matrices and the output layer. */
    public double matmulFlopsPerToken() {
        long lookups = tiedEmbeddings ? 0 : (long) vocab * hidden;
        return 2.0 * (activeParameters() - otherParameters - lookups);
    }

    /** Forward operations of one token in causal attention, over all layers. */
    public double attentionFlopsPerToken(int sequenceLength) {
        return layers * attention.flopsPerKey() * attention.meanKeys(sequenceLength, layers);
    }

    private long parametersWith(int routed) {
        long embeddings = (tiedEmbeddings ? 1L : 2L) * vocab * hidden;
        long expert = feedForwardParameters(experts.ffn())
                + (experts.biased() ? (gated ? 2L : 1L) * experts.ffn() + hidden : 0);
        long router = (long) hidden * experts.count();
        return embeddings
                + otherParameters
                + layers * attention.parameters(hidden)
                + (layers - experts.layers()) * feedForwardParameters(ffn)
                + experts.layers() * (routed * expert + router + feedForwardParameters(experts.sharedFfn()));
    }
}
