package dev.podplan.engine.internal.workload;

/**
 * The attention block of a layer.
 *
 * @param headDim of queries and keys
 */
public record Attention(int heads, int kvHeads, int headDim, int valueDim, Latent latent, Window window) {
    /**
     * DeepSeek's low-rank projections. A rank of 0 means an ordinary projection.
     *
     * @param ropeDim the part of a key that all heads share
     */
    public record Latent(int queryRank, int kvRank, int ropeDim) {
        public static final Latent NONE = new Latent(0, 0, 0);
    }

    /**
     * Layers whose tokens see only their neighbours.
     *
     * @param chunked whether they see their own block of that size, rather than a window that slides
     */
    public record Window(int size, int layers, boolean chunked) {
        public static final Window NONE = new Window(0, 0, false);
    }

    public long parameters(int hidden) {
        long queries = latent.queryRank() == 0 ? hidden * queryWidth() : latent.queryRank() * (hidden + queryWidth());
        long keysAndValues = latent.kvRank() == 0
                ? hidden * keyValueWidth()
                : (long) hidden * (latent.kvRank() + latent.ropeDim())
                        + (long) latent.kvRank() * heads * (headDim - latent.ropeDim() + valueDim);
        return queries + keysAndValues + hidden * outputWidth();
    }

    public long queryWidth() {
        return (long) heads * headDim;
    }

    public long keyValueWidth() {
        return (long) kvHeads * (headDim + valueDim);
    }

    /** Queries, keys and values of one token. */
    public long projectedWidth() {
        return queryWidth() + keyValueWidth();
    }

    public long outputWidth() {
        return (long) heads * valueDim;
    }

    /** Forward operations for one token to attend to another. */
    public double flopsPerKey() {
        return 2.0 * (queryWidth() + outputWidth());
    }

    /** The tokens that one token attends to, averaged over positions and over the model's layers. */
    public double meanKeys(int sequenceLength, int layers) {
        double all = sequenceLength / 2.0;
        double size = Math.min(window.size(), sequenceLength);
        double near = window.chunked() ? size / 2 : size * (1 - size / (2.0 * sequenceLength));
        return all + (near - all) * window.layers() / layers;
    }
}
