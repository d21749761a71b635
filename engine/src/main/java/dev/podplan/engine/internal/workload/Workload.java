package dev.podplan.engine.internal.workload;

import dev.podplan.engine.internal.units.DataSize;
import dev.podplan.engine.internal.units.Format;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What one step of training computes.
 *
 * @param globalBatch sequences a step; for DPO, pairs of them
 * @param loraRank of the adapters, where the method has them
 */
public record Workload(
        Model model,
        int sequenceLength,
        int globalBatch,
        Objective objective,
        Method method,
        int loraRank,
        Precision precision,
        Software software) {
    public enum Objective {
        PRETRAIN,
        SFT,
        DPO;

        /** DPO trains on a chosen and a rejected answer. */
        public int sequencesPerExample() {
            return this == DPO ? 2 : 1;
        }
    }

    public enum Method {
        FULL,
        LORA,
        QLORA
    }

    public enum Precision {
        BF16,
        FP16,
        FP8
    }

    public double tokensPerStep() {
        return (double) globalBatch * sequenceLength * objective.sequencesPerExample();
    }

    public boolean trainsAdapters() {
        return method != Method.FULL;
    }

    public long trainedParameters() {
        return trainsAdapters() ? model.adapterParameters(loraRank) : model.parameters();
    }

    /** What a run needs to resume: the trained weights and their Adam state. */
    public DataSize checkpointSize() {
        return new DataSize((double) trainedParameters() * software.framework().checkpointBytesPerParameter());
    }

    /** The trained weights alone, in 16 bits. */
    public DataSize weightsSize() {
        return new DataSize(2.0 * trainedParameters());
    }

    /** The operations that training needs, without recomputation: the numerator of MFU. Frozen weights get no gradient. */
    public double flopsPerToken() {
        int reference = objective == Objective.DPO ? 1 : 0;
        return model.matmulFlopsPerToken() * ((trainsAdapters() ? 2 : 3) + reference)
                + model.attentionFlopsPerToken(sequenceLength) * (3 + reference);
    }

    /** How this differs from another workload, apart from the batch, in a few words each: {@code bf16}, {@code another model}. */
    public List<String> differencesFrom(Workload other) {
        List<Function<Workload, String>> traits = List.of(
                workload -> "sequences of " + Format.count(workload.sequenceLength, "token"),
                workload -> "objective " + Format.word(workload.objective),
                workload -> "method " + Format.word(workload.method)
                        + (workload.trainsAdapters() ? " of rank " + workload.loraRank : ""),
                workload -> Format.word(workload.precision),
                workload -> workload.software.describe());
        return Stream.concat(
                        model.equals(other.model) ? Stream.empty() : Stream.of("another model"),
                        traits.stream()
                                .filter(trait -> !trait.apply(this).equals(trait.apply(other)))
                                .map(trait -> trait.apply(this)))
                .toList();
    }

    public boolean sharesModelAndStack(Workload other) {
        return model.equals(other.model) && software.equals(other.software);
    }

    public Workload withGlobalBatch(int batch) {
        return new Workload(model, sequenceLength, batch, objective, method, loraRank, precision, software);
    }
}
