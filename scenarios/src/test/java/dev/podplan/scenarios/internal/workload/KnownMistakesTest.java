package dev.podplan.scenarios.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.podplan.engine.internal.throughput.Memory;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.throughput.StepTime;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Model;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.engine.internal.workload.Workload;
import dev.podplan.scenarios.internal.catalog.Instances;
import org.junit.jupiter.api.Test;

/** Mistakes that other estimators have made, each with the right answer. */
class KnownMistakesTest {
    private static final String LLAMA = "model: llama-3.1-70b, steps: 1, framework: megatron, ";
    private static final Model LLAMA_70B = Models.preset("llama-3.1-70b").model();

    // huggingface/accelerate#3379 gave 64.73 GB.
    @Test
    void halfPrecisionWeightsTakeTwoBytesEach() {
        assertThat(Jobs.workload(LLAMA + "precision: fp16").weightsSize().gb()).isCloseTo(141.1, within(0.05));
    }

    // deepspeedai/DeepSpeed#4527 gave 0.49 GB where training used 21 GB.
    @Test
    void offloadingEverythingStillLeavesActivationsAndBuffers() {
        Memory memory = Jobs.predict(
                        "model: llama-2-7b, steps: 1, framework: deepspeed, sequence_length: 2048, layout: {sharding: zero3, offload: all, recompute: none, micro_batch: 1}",
                        1)
                .memory();
        assertThat(memory.weights() + memory.gradients() + memory.optimizer()).isZero();
        assertThat(memory.peak().gib()).isBetween(14.0, 28.0);
    }

    // cli99/llm-analysis#8
    @Test
    void aGatedBlockHasThreeMatrices() {
        assertThat(LLAMA_70B.feedForwardParameters(28_672)).isEqualTo(704_643_072);
    }

    // cli99/llm-analysis#19: 16,384 a layer stay whole on each rank.
    @Test
    void normsAreNotSplitByTensorParallelism() {
        double whole = Jobs.predict(LLAMA + "layout: {tp: 1, pp: 1, sharding: none}", 1)
                        .memory()
                        .weights()
                / 2;
        double split = Jobs.predict(LLAMA + "layout: {tp: 8, pp: 1, sharding: none}", 1)
                        .memory()
                        .weights()
                / 2;
        assertThat(whole).isCloseTo(70_553_706_496.0, within(1.0));
        assertThat((8 * split - whole) / 7).isCloseTo(80 * 16_384 + 8192, within(1.0));
    }

    // cli99/llm-analysis#23
    @Test
    void aPipelineStageHoldsOnlyItsLayers() {
        double held = Jobs.predict(LLAMA + "layout: {tp: 1, pp: 8}", 1).memory().weights() / 2;
        assertThat((held - 128_256.0 * 8192) / 855_654_400).isCloseTo(10, within(1e-3));
    }

    // calculon-ai/calculon#46
    @Test
    void theOptimizerRunsOnceAStep() {
        String job = LLAMA
                + "layout: {tp: 8, pp: 4, vp: 1, cp: 1, sharding: zero1, recompute: full, micro_batch: 1}, global_batch: ";
        StepTime few = Jobs.predict(job + 8, 8).time();
        StepTime many = Jobs.predict(job + 64, 8).time();
        assertThat(many.matmul()).isCloseTo(8 * few.matmul(), withinPercentage(1e-9));
        assertThat(many.optimizer()).isEqualTo(few.optimizer());
    }

    // Calculon fixes the vocabulary at 51,200, and AWS's FSDP sample defaults to 50,432; meta-llama/llama#1111 ignores
    // GQA.
    @Test
    void vocabularyAndGroupedQueriesCount() {
        String shape = "steps: 1, model: {layers: 32, hidden: 4096, ffn: 14336, heads: 32, kv_heads: 8, vocab: ";
        assertThat(Jobs.workload(shape + "128256}").model().parameters()).isEqualTo(8_030_261_248L);
        assertThat(Jobs.workload(shape + "50432}").model().parameters()).isEqualTo(7_392_727_040L);
        assertThat(Models.preset("llama-2-70b").model().parameters()).isEqualTo(68_976_648_192L);
    }

    // NVIDIA/Megatron-LM#1565: 420 TFLOP/s on an H200 is 42.45%, not 21%.
    @Test
    void mfuIsAgainstTheDensePeak() {
        Workload workload = Jobs.workload(LLAMA + "global_batch: 512");
        double step = workload.flopsPerToken() * workload.tokensPerStep() / 64 / 420e12;
        Training training =
                Jobs.read(LLAMA + "global_batch: 512, measured: {nodes: 8, step_time: " + Format.exact(step) + "s}");
        assertThat(SpeedModel.estimate(training, Instances.byName().parse("p5en"), 8, 0)
                        .mfu()
                        .orElseThrow())
                .isCloseTo(0.4245, within(5e-4));
    }
}
