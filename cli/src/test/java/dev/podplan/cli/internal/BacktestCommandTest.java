package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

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

    /** The last run cannot be planned: the model does not fit on one node. */
    private static final String FINISHED = """
            id,team,layers,hidden,ffn,heads,kv_heads,vocab,tokens,seq_len,global_batch,framework,gpu,gpus,hours,measures
            quick,mine,32,4096,14336,32,8,128256,48000000000,8192,512,fsdp,H100,64,30,wall-clock
            slow,mine,32,4096,14336,32,8,128256,48000000000,8192,512,fsdp,H800,64,90,wall-clock
            too-large,mine,126,16384,53248,128,8,128256,1000000000,8192,512,fsdp,H100,8,90,wall-clock
            """;

    @TempDir
    Path folder;

    @Test
    void scoresThePublishedRunsLeftOutAndSaysSo() {
        Run run = Run.of("backtest", "--format", "markdown");
        assertThat(run.code()).isZero();
        assertThat(run.out())
                .containsSubsequence(
                        "Of 40 finished runs by 17 teams",
                        "never saw its team",
                        "| swallow-3.3-70b | Science Tokyo | 256 | 384 |",
                        "On 378 runs",
                        "left-out figures",
                        "| calculon | 192 | 15.7% |");
    }

    @Test
    void forecastsAFinishedRunAsSimulateDoes() throws IOException {
        Run run = Run.of("backtest", write(FINISHED), "--format", "json");
        Run simulated = Scenarios.json(folder, "simulate", """
                start: 2027-01-11
                jobs: [{model: llama-3.1-8b, tokens: 48B, sequence_length: 8192, global_batch: 512, framework: fsdp}]
                cluster: {nodes: 8}
                """);

        for (String percentile : List.of("p10", "p50", "p90")) {
            assertThat(run.number("whole_runs.0." + percentile))
                    .isCloseTo(simulated.number("hours." + percentile), withinPercentage(3));
        }
        assertThat(run.each("whole_runs", "done_by_p90")).containsExactly("true", "false");
        assertThat(run.number("whole_runs.0.published_gpu_hours")).isEqualTo(64 * 30);
        assertThat(run.number("whole_run_score.done_by_p90")).isEqualTo(0.5);
        run.assertWarns("run-not-forecast", "Run too-large is not forecast");
        assertThat(run.err()).doesNotContain("--leave-out");
    }

    @Test
    void finishedRunsAreTheTableThatCsvPrints() throws IOException {
        Run run = Run.of("backtest", write(FINISHED.replace("mine", "Meta")), "--format", "csv");

        assertThat(run.out()).startsWith("name,team,gpus,measures,hours,p10,p50,p90,ratio,done_by_p90\nquick,Meta,64,");
        assertThat(run.err()).contains("--leave-out");
    }

    @Test
    void namesEveryBadCellOfAFinishedRun() throws IOException {
        Run run = Run.of(
                "backtest",
                write(FINISHED.replace("8192,512,fsdp,H100,64", "long,512,fsdp,H100,64")
                        .replace("H800,64", "H800,12")
                        .replace("8,90,wall-clock", "8,90,roughly")));

        assertThat(run.code()).isEqualTo(2);
        assertThat(run.err()).contains("runs.csv:2: seq_len", "runs.csv:3: gpus", "runs.csv:4: measures");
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
        Run.of("backtest", write(TABLE.replace("mine", "pytorch-torchtitan")), "--format", "json")
                .assertWarns("seen-in-fit", "the sources of 2 runs");
    }

    @Test
    void namesTheColumnsThatItDoesNotRead() throws IOException {
        String table = TABLE.replace("id,", "zero_stage,optimizer,id,")
                .replace("\nran", "\n3,muon,ran")
                .replace("\ntoo-", "\n,,too-");

        Run.of("backtest", write(table), "--format", "json")
                .assertWarns("ignored-columns", "not read: \"zero_stage\".");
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
