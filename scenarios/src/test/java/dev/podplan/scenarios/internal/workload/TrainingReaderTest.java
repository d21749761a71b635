package dev.podplan.scenarios.internal.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.throughput.Speed;
import dev.podplan.engine.internal.throughput.SpeedModel;
import dev.podplan.engine.internal.units.Uncertain;
import dev.podplan.engine.internal.workload.Training;
import dev.podplan.scenarios.internal.input.BadInputException;
import dev.podplan.scenarios.internal.input.Section;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingReaderTest {
    private static final String LLAMA = "model: llama-3.1-70b, ";

    @ParameterizedTest
    @CsvSource({"512, 512", "4M tokens, 512", "4.2M tokens, 512", "4194304 tokens, 512", "256k tokens, 32", "1k, 1024"})
    void readsABatchAsPeopleSayIt(String batch, int sequences) {
        assertThat(Jobs.workload(LLAMA + "tokens: 1B, sequence_length: 8k, global_batch: " + batch)
                        .globalBatch())
                .isEqualTo(sequences);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tokens: 100B, sequence_length: 8192, global_batch: 512 | 23842
            examples: 100k, tokens_per_example: 1024, epochs: 2, sequence_length: 4096, global_batch: 100 | 500
            examples: 100k, tokens_per_example: 1024, epochs: 2, packing: false, global_batch: 100 | 2000
            examples: 1000, tokens_per_example: 4096, objective: dpo, global_batch: 100 | 10
            """)
    void turnsTheAmountIntoSteps(String keys, long steps) {
        assertThat(Jobs.read(LLAMA + keys).steps()).isEqualTo(steps);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5, 12, 17, 48, 100, 384})
    void aDefaultBatchDividesFixedNodes(int nodes) {
        Training training = Jobs.read("model: llama-3.1-8b, tokens: 100B", nodes);
        assertThat(SpeedModel.at(training, Jobs.P5, nodes)).isInstanceOf(Speed.Runs.class);
        assertThat(training.tokensPerStep().orElseThrow()).isBetween(3e6, 5.5e6);
    }

    // Adapters: rank 16 x 80 layers x (2 x 16,384 + 2 x 9,216 + 3 x 36,864) inputs and outputs = 207,093,760.
    @Test
    void aCheckpointFollowsTheMethodAndTheFramework() {
        assertThat(Jobs.workload(LLAMA + "steps: 1").checkpointSize().bytes()).isEqualTo(12 * 70_553_706_496.0);
        assertThat(Jobs.workload(LLAMA + "steps: 1, framework: deepspeed")
                        .checkpointSize()
                        .bytes())
                .isEqualTo(14 * 70_553_706_496.0);
        assertThat(Jobs.workload(LLAMA + "steps: 1, method: lora")
                        .checkpointSize()
                        .bytes())
                .isEqualTo(12 * 207_093_760.0);
    }

    @Test
    void aMeasuredJobNeedsNoModelAndGetsNoDefaults() {
        Section job = Jobs.section("steps: 100, measured: {nodes: 4, step_time: 10s}");
        Training training = Jobs.read(job, Path.of(""));
        assertThat(training)
                .isEqualTo(new Training(
                        100,
                        OptionalDouble.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        true,
                        List.of(new Training.Measurement(4, Uncertain.exactly(10)))));
        assertThat(job.settings())
                .allMatch(
                        setting -> setting.origin() == (setting.isUnder("measured") ? Origin.MEASURED : Origin.STATED));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tokens: 1B, steps: 5 | cannot stand beside tokens
            sequence_length: 4096 | tokens: is missing
            tokens: 1B, epochs: 2 | goes with examples
            examples: 10, tokens_per_example: 9000, sequence_length: 4096 | exceeds the sequence_length
            tokens: 1B, global_batch: 4M | write it like 4M tokens
            tokens: 1B, layout: {tp: 3} | must divide the model's 64 attention heads
            tokens: 1B, layout: {ep: 8} | this model is dense
            tokens: 1B, layout: {vp: 2} | needs a pipeline
            tokens: 1B, framework: nanotron, layout: {sharding: zero3} | not something nanotron can run
            tokens: 1B, framework: deepspeed, layout: {sharding: zero3, pp: 2} | deepspeed can run with pp 2
            tokens: 1B, lora_rank: 8 | applies only to method
            tokens: 1B, measured: {nodes: 4, step_time: 0s} | must be above 0
            tokens: 1B, measured: [{nodes: 4, step_time: 1s}, {nodes: 4, step_time: 2s}] | measured twice
            """)
    void namesEachMistake(String keys, String message) {
        assertThatThrownBy(() -> Jobs.read(LLAMA + keys))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
