package dev.podplan.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The job scripts, run under bash. The job has 100,000 steps, and its plan's nodes go at 10:30 on 13 January. */
@EnabledOnOs(OS.LINUX)
class ExportedScriptsTest {
    private static final Instant START = Instant.parse("2027-01-11T12:00:00Z");
    private static final Instant CUTOFF = Instant.parse("2027-01-13T10:30:00Z");
    private static final Instant NEAR_THE_CUTOFF = CUTOFF.minus(Duration.ofHours(5));

    private static final Map<String, String> SCRIPTS = Map.of(
            "torchtitan", Exports.of().get("train.sbatch"),
            "Megatron-LM",
                    Exports.of("jobs.train.framework=megatron", "jobs.train.layout={tp: 2, pp: 1}")
                            .get("train.sbatch"),
            "TRL",
                    Exports.of("jobs.train.objective=sft", "jobs.train.checkpoint.mode=sharded")
                            .get("train.sbatch"));

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource({
        "torchtitan, --checkpoint.initial_load_path",
        "Megatron-LM, --pretrained-checkpoint",
        "TRL, --model_name_or_path"
    })
    void goesThroughACrashAndACutOffInOneSlurmJob(String trainer, String loads) throws Exception {
        StandInCluster cluster = new StandInCluster(home, SCRIPTS.get(trainer), NEAR_THE_CUTOFF);
        cluster.crashAfter(500);

        assertThat(cluster.run(4)).as("%s", cluster.lines("log")).isEqualTo(75);
        assertThat(cluster.lines("starts"))
                .hasSize(2)
                .allMatch(start -> start.contains(loads + " " + home + "/fsx/models/llama-3.1-8b "));
        assertThat(cluster.time("saved-at")).isBetween(CUTOFF.minus(Duration.ofMinutes(30)), CUTOFF.minusSeconds(120));
        assertThat(cluster.time("clock")).isEqualTo(CUTOFF);
        assertThat(cluster.lines("scontrol")).containsExactly("requeue 7");
        long done = cluster.savedStep();

        assertThat(cluster.run(4)).isZero();
        assertThat(cluster.time("clock")).isEqualTo(CUTOFF.plusSeconds(100_000 - done));
        assertThat(cluster.lines("log")).hasSize(2).allMatch(line -> line.startsWith("podplan: "));

        assertThat(cluster.run(4)).isZero();
        assertThat(cluster.lines("starts"))
                .as("a job that is done does not start again")
                .hasSize(3);
        assertThat(SCRIPTS.get(trainer))
                .contains(
                        "#SBATCH --open-mode=append",
                        "#SBATCH --requeue",
                        "srun --auto-resume=1",
                        "with flags for " + trainer);
    }

    @Test
    void givesUpOnlyAfterFourCrashesWithoutASave() throws Exception {
        StandInCluster cluster = new StandInCluster(home, SCRIPTS.get("Megatron-LM"), START);
        cluster.crashAfter(0, 0, 0, 500, 500, 0, 0, 0, 500);

        assertThat(cluster.run(4)).isEqualTo(9);
        assertThat(cluster.lines("starts")).hasSize(8);
        assertThat(cluster.lines("scontrol")).isEmpty();
    }

    @Test
    void doesNotStartWithinTheMarginOfACutOff() throws Exception {
        StandInCluster cluster = new StandInCluster(home, SCRIPTS.get("TRL"), CUTOFF.minusSeconds(60));

        assertThat(cluster.run(4)).isEqualTo(75);
        assertThat(cluster.lines("starts")).isEmpty();
    }

    @Test
    void aCutOffCanBeMovedAfterTheJobIsSubmitted() throws Exception {
        Path saves = Files.createDirectories(home.resolve("fsx/checkpoints/train"));
        Files.writeString(saves.resolve("cutoffs"), "2027-01-12T10:30:00Z\n2027-01-14T10:30:00Z\n\n");
        StandInCluster cluster = new StandInCluster(home, SCRIPTS.get("TRL"), CUTOFF.minusSeconds(60));

        assertThat(cluster.run(4)).isEqualTo(75);
        assertThat(cluster.time("clock")).isEqualTo("2027-01-14T10:30:00Z");
    }

    @Test
    void anUnfinishedFirstSaveDoesNotHideTheStartingWeights() throws Exception {
        Path unfinished = Files.createDirectories(home.resolve("fsx/checkpoints/train/checkpoint/step-500"));

        assertThat(new StandInCluster(home, SCRIPTS.get("torchtitan"), START).run(4))
                .isZero();
        assertThat(unfinished).doesNotExist();
    }

    @Test
    void changesSizeWithThePlanAndKeepsTheBatch() throws Exception {
        String script = Exports.of(
                        "jobs.train.objective=sft",
                        "jobs.train.layout.micro_batch=1",
                        Exports.segments(Exports.plan(2, 11, 20, ""), Exports.plan(2, 12, 13, "")))
                .get("train.sbatch");
        StandInCluster cluster = new StandInCluster(home, script, Instant.parse("2027-01-12T09:00:00Z"));

        assertThat(cluster.run(2)).isEqualTo(75);
        assertThat(cluster.time("clock")).isEqualTo("2027-01-12T11:30:00Z");
        assertThat(cluster.run(3))
                .as("the second plan's nodes are not all up yet")
                .isEqualTo(75);
        assertThat(cluster.time("clock")).isEqualTo("2027-01-12T12:30:00Z");
        assertThat(cluster.run(4)).isEqualTo(75);
        assertThat(cluster.time("clock")).isEqualTo(CUTOFF);
        assertThat(cluster.run(2)).isZero();

        // 256 sequences are 16 on each of 16 GPUs, or 8 on each of 32.
        assertThat(cluster.lines("starts"))
                .map(start -> start.replaceFirst("--nnodes=(\\d+) .*--gradient_accumulation_steps (\\d+).*", "$1 x $2"))
                .containsExactly("2 x 16", "2 x 16", "4 x 8", "2 x 16");
    }

    @Test
    void onEksRetriesAndStopsWithoutSlurm() throws Exception {
        String script = Exports.of("cluster.platform=hyperpod-eks").get("train.sh");
        StandInCluster cluster = new StandInCluster(home, script, NEAR_THE_CUTOFF);
        cluster.crashAfter(0);

        assertThat(cluster.run(4)).isEqualTo(75);
        assertThat(cluster.run(4)).isZero();
        assertThat(cluster.savedStep()).isEqualTo(100_000);
        assertThat(script)
                .contains("namespace kubeflow", "cd \"$(dirname \"$0\")\"")
                .doesNotContain("srun", "scontrol");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            optimizer=adamw-16bit                  | --training.dtype bfloat16
            optimizer=adamw-8bit                   | --optim adamw_torch_8bit
            stack=untuned; fused_loss=true         | --use_liger_kernel
            activation_offload=true                | --activation_offloading
            method=lora                            | --lora_target_modules all-linear
            method=qlora; lora_targets=attention   | --lora_target_modules q_proj k_proj v_proj
            """)
    void whatThePlansMemoryRestsOnReachesTheTrainer(String settings, String flag) throws Exception {
        String script = Exports.of(Stream.of(settings.split("; ", -1))
                        .map(setting -> "jobs.train." + setting)
                        .toArray(String[]::new))
                .get("train.sbatch");
        StandInCluster cluster = new StandInCluster(home, script, START);

        assertThat(cluster.run(4)).isZero();
        assertThat(cluster.lines("starts")).singleElement().asString().containsOnlyOnce(flag);
    }

    /** The stand-in cluster runs no Python, so nothing else would notice a name that torchtitan does not have. */
    @Test
    void theWrapperExtendsTorchtitansOwnTrainer() {
        assertThat(SCRIPTS.get("torchtitan"))
                .contains("from torchtitan.train import Trainer, main", "class StopsInTime(Trainer):");
    }

    /** torchtitan stops unless its degrees multiply to the 32 GPUs, and it shards over the shard and context degrees together. */
    @ParameterizedTest
    @CsvSource({"1, 1, 8", "1, 2, 32", "2, 2, 8", "2, 1, 16", "1, 4, 8"})
    void torchtitansDegreesGiveThePlannedShards(int tp, int cp, int group) {
        String script = Exports.of(
                        "jobs.train.layout={sharding: hsdp, tp: %d, cp: %d, shard_group: %d}".formatted(tp, cp, group))
                .get("train.sbatch");
        Map<String, Integer> degrees = Pattern.compile("parallelism\\.(\\w+)_degree (\\d+)")
                .matcher(script)
                .results()
                .collect(Collectors.toMap(flag -> flag.group(1), flag -> Integer.valueOf(flag.group(2))));

        assertThat(degrees.values().stream().reduce(1, Math::multiplyExact)).isEqualTo(32);
        assertThat(degrees).containsEntry("context_parallel", cp).containsEntry("data_parallel_shard", group / cp);
    }

    @Test
    void megatronIsToldToKeepTheGradientsThatThePlanCountedOn() {
        assertThat(SCRIPTS.get("Megatron-LM")).contains("--grad-reduce-in-bf16");
    }

    /** Megatron stops at start-up unless the layers divide evenly or each chunk's are listed, and it takes one flag or the other. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            llama-3.1-8b ; 4 ; 2 ; --num-virtual-stages-per-pipeline-rank 2
            qwen3-8b     ; 8 ; 1 ; --pipeline-model-parallel-layout E(t*5|)*7t*1L
            qwen3-8b     ; 4 ; 2 ; --pipeline-model-parallel-layout E(t*5|)*4(t*4|)*3t*4L
            qwen3-8b     ; 16; 1 ; --pipeline-model-parallel-layout E(t*3|)*6(t*2|)*9t*0L
            """)
    void megatronsStagesHoldEveryLayer(String model, int pp, int vp, String flag) throws Exception {
        String script = Exports.of(
                        "jobs.train.framework=megatron",
                        "jobs.train.model=" + model,
                        "jobs.train.layout={tp: 1, cp: 1, pp: %d, vp: %d}".formatted(pp, vp))
                .get("train.sbatch");
        StandInCluster cluster = new StandInCluster(home, script, START);

        assertThat(cluster.run(4)).isZero();
        assertThat(cluster.lines("starts").get(0).split(" (?=--)", -1))
                .filteredOn(part -> part.matches("--(num-virtual|pipeline-model-parallel-layout).*"))
                .containsExactly(flag);
    }

    /** Megatron's default would split each expert in two as well, and 2 x 32 GPUs are more than the 32 that there are. */
    @Test
    void megatronHoldsAndRecomputesExpertsAsPlanned() {
        assertThat(Exports.of(
                                "jobs.train.framework=megatron",
                                "jobs.train.model=qwen3-30b-a3b",
                                "jobs.train.layout={tp: 2, pp: 1, cp: 1, ep: 32, recompute: selective}")
                        .get("train.sbatch"))
                .contains(
                        "--expert-tensor-parallel-size 1 --moe-token-dispatcher-type alltoall",
                        "--moe-grouped-gemm",
                        "--recompute-granularity selective --recompute-modules moe",
                        "Yours to set up: --tp-comm-overlap");
    }

    /** The search splits this model's tensors, which TRL cannot do. 256 sequences are 8 on each of 32 GPUs. */
    @Test
    void aLayoutThatTheTrainerLacksGivesWayToOneThatOnlyShards() {
        String[] job = {
            "jobs.train.model=llama-3.1-70b",
            "jobs.train.objective=sft",
            "jobs.train.method=qlora",
            "jobs.train.layout="
        };
        Map<String, String> files = Exports.of(job);
        String script = files.get("train.sbatch");
        MatchResult batch = Pattern.compile("batch_size (\\d+) --gradient_accumulation_steps (\\d+)")
                .matcher(script)
                .results()
                .findFirst()
                .orElseThrow();

        assertThat(Integer.parseInt(batch.group(1)) * Integer.parseInt(batch.group(2)))
                .isEqualTo(8);
        assertThat(List.of(script, files.get("RUNBOOK.md")))
                .allSatisfy(text -> assertThat(text)
                        .containsPattern(
                                "Not as planned.* layout zero\\d, tp \\d.* take 1\\d\\d% of the planned time"));

        job[3] = "jobs.train.layout=" + script.replaceFirst("(?s).*`layout: ([^`]+)`.*", "$1");
        assertThat(Exports.of(job).get("train.sbatch"))
                .as("the advice gives a plan for the same command")
                .doesNotContain("Not as planned")
                .contains(script.substring(script.indexOf("train() {"), script.indexOf("# This goes around")));
    }

    /** A save of 96 GB to 1,200 MB/s takes 80 s at best, and a step a few seconds. */
    @Test
    void tieredSavesGiveWayToOnesThatHaveTimeToReachStorage() {
        String script = Exports.of(
                        "cluster.platform=hyperpod-eks", "jobs.train.checkpoint={mode: tiered, every: 2 steps}")
                .get("train.sh");

        assertThat(script)
                .contains("Not as planned: The plan has tiered saves every 2 steps", "--checkpoint.async_mode async")
                .containsPattern("--checkpoint.interval \\d\\d+ ");
    }

    @Test
    void aModelThatTorchtitanLacksGoesToTheOtherTrainer() {
        assertThat(Exports.of("jobs.train.model=mistral-7b").get("train.sbatch"))
                .contains("with flags for TRL");
    }

    @Test
    void oneGpuWithoutEfaNeitherShardsNorAsksForIt() {
        assertThat(Exports.of(
                                "cluster.instance=g6e.2xlarge",
                                "jobs.train.objective=sft",
                                "jobs.train.method=qlora",
                                Exports.segments("{kind: on-demand, nodes: 1}"),
                                "jobs.train.steps=100")
                        .get("train.sbatch"))
                .contains("--load_in_4bit")
                .doesNotContain("--fsdp", "FI_PROVIDER");
        assertThat(SCRIPTS.get("TRL")).contains("export FI_PROVIDER=efa");
    }

    @Test
    void flagsAreThoseOfTheNamedVersions() {
        assertThat(SCRIPTS.get("Megatron-LM"))
                .contains("export CUDA_DEVICE_MAX_CONNECTIONS=1", "--async-save --use-persistent-ckpt-worker");
        assertThat(SCRIPTS.get("torchtitan")).contains("torchtitan 0.2.2", "--checkpoint.initial_load_in_hf");
        assertThat(SCRIPTS.get("TRL"))
                .contains(
                        "--max_length 4096",
                        "--fsdp --fsdp_config '{\"version\":2,",
                        "\"state_dict_type\":\"SHARDED_STATE_DICT\"")
                .doesNotContain("max_seq_length", "FSDP_STATE_DICT_TYPE");
    }
}
