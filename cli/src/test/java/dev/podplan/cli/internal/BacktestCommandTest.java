package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BacktestCommandTest {
    private static final String TABLE = """
            id,source,framework,gpu,gpus,gpus_per_node,node_network_gbps,layers,hidden,ffn,heads,kv_heads,vocab,seq_len,global_batch,micro_batch,sharding,recompute,tokens_per_s_per_gpu
            ran,mine,fsdp,H100,32,8,3200,32,4096,14336,32,8,128256,8192,64,1,zero3,none,7000
            too-large,mine,fsdp,H200,8,8,3200,80,8192,28672,64,8,128256,8192,64,1,none,none,
            """;

    @TempDir
    Path folder;

    @Test
    void scoresThePublishedRunsLeftOutAndSaysSo() {
        Run run = Run.of("backtest", "--format", "markdown");
        assertThat(run.code()).isZero();
        assertThat(run.out())
                .contains(
                        "On 272 runs",
                        "left-out figures",
                        "| calculon | 192 | 15.7% |",
                        "| Llama-3.1-405B | 16,384 | 30.8M |");
    }

    @Test
    void predictsEveryRowWhetherOrNotItWasMeasuredOrFits() throws IOException {
        List<String> lines = Run.of("backtest", write(TABLE), "--format", "csv")
                .out()
                .lines()
                .toList();
        assertThat(lines).hasSize(3).startsWith("id,predicted,p10,p90,peak_mem_gib,fits,measured,error");
        String[] ran = lines.get(1).split(",", -1);
        assertThat(Double.parseDouble(ran[1])).isBetween(Double.parseDouble(ran[2]), Double.parseDouble(ran[3]));
        assertThat(Double.parseDouble(ran[7])).isCloseTo(Double.parseDouble(ran[1]) / 7000 - 1, within(1e-6));
        assertThat(lines.get(2)).matches("too-large(,[\\d.]+){4},false,,");
    }

    @Test
    void aKnownSourceChangesOnlyTheWarning() throws IOException {
        Run own = Run.of("backtest", write(TABLE), "--format", "csv");
        Run known = Run.of("backtest", write(TABLE.replace("mine", "pytorch-torchtitan")), "--format", "csv");
        assertThat(known.out()).isEqualTo(own.out());
        assertThat(own.err()).isEmpty();
        assertThat(known.err()).contains("--leave-out");
    }

    @Test
    void namesEveryBadCell() throws IOException {
        Run run = Run.of("backtest", write(TABLE.replace("H100", "H1000").replace(",64,1,none", ",lots,1,none")));
        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("runs.csv:2: gpu: \"H1000\"", "Did you mean H100?", "runs.csv:3: global_batch");
    }

    private Path write(String table) throws IOException {
        return Files.writeString(folder.resolve("runs.csv"), table);
    }
}
