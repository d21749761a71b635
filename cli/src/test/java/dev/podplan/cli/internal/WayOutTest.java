package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A job that runs only with a split of the model that is not searched unasked is told which. */
class WayOutTest {
    private static final String BLOOM = """
            start: 2027-01-11
            runs: 10
            jobs:
              - name: train
                model: {layers: 70, hidden: 14336, ffn: 57344, heads: 112, vocab: 250680, gated_mlp: false, tied_embeddings: true}
                tokens: 10B
                sequence_length: 2048
                global_batch: 2048
                framework: deepspeed
            cluster: {instance: p4de, nodes: 48}
            """;

    private static final String GLM = """
            start: 2027-01-11
            runs: 10
            jobs:
              - name: train
                model: {layers: 70, hidden: 12288, ffn: 32768, heads: 96, vocab: 150528, tied_embeddings: true}
                tokens: 10B
                sequence_length: 2048
                global_batch: 4224
                precision: fp16
                framework: deepspeed
            cluster: {instance: p4d, nodes: 96}
            """;

    /** ZeRO-3 cannot split the activations of one long sequence. */
    private static final String LONG_SEQUENCES = """
            start: 2027-01-11
            runs: 10
            jobs: [{name: train, model: llama-3.1-8b, steps: 100, sequence_length: 128k, global_batch: 16, framework: deepspeed}]
            cluster: {nodes: 2}
            """;

    @TempDir
    Path folder;

    static Stream<String> refused() {
        return Stream.of(BLOOM, BLOOM.replace("deepspeed", "megatron"), GLM, LONG_SEQUENCES);
    }

    @ParameterizedTest
    @MethodSource("refused")
    void theLayoutThatTheMessageNamesRuns(String scenario) {
        Run refusal = Scenarios.json(folder, "simulate", scenario);
        Matcher named = Pattern.compile("layout: (\\{tp: \\d+, pp: \\d+})")
                .matcher(refusal.err().replaceAll("\\s+", " "));

        assertThat(refusal.code()).isEqualTo(2);
        assertThat(named.find()).as(refusal.err()).isTrue();
        assertThat(Scenarios.json(folder, "simulate", scenario, "jobs.train.layout=" + named.group(1))
                        .code())
                .isZero();
    }

    @Test
    void noneIsNamedWhereNoSplitWouldDo() {
        assertThat(Scenarios.json(folder, "simulate", BLOOM, "cluster.nodes=1").err())
                .contains("does not fit")
                .doesNotContain("It runs");
    }
}
