package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Recompute;
import dev.podplan.engine.internal.workload.Sharding;
import dev.podplan.engine.internal.workload.Workload;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** torchtitan, in its last release that takes a TOML file and these flags. */
record Torchtitan() implements TrainerScript {
    /** The presets that it has a definition of. It does not build a model from Hugging Face's config.json. */
    private static final Pattern MODELS =
            Pattern.compile("llama-(3|3\\.1|3\\.3|4)-.*|qwen3-[\\d.]+b(-a\\d+b)?|deepseek-(v2-lite|v3)|gpt-oss-.*");

    @Override
    public String label(JobSettings job) {
        return "torchtitan 0.2.2";
    }

    @Override
    public Command command(JobSettings job) {
        Layout layout = job.layout();
        boolean piped = layout.pp() > 1;
        long shards = switch (layout.sharding()) {
            case NONE -> 1;
            // It shards over the context-parallel ranks too, which our group already counts.
            case HSDP -> Math.max(1, layout.shardGroup() / layout.cp());
            case ZERO1, ZERO2, ZERO3 -> job.replicas();
        };
        return new Command()
                .flag("\"$saves/run\" --job.config_file " + ClusterFiles.PLACEHOLDER
                        + ".toml --model.hf_assets_path \"$weights\"")
                .flag("--checkpoint.initial_load_path \"$weights\" --checkpoint.initial_load_in_hf")
                .flag("--training.seq_len " + job.workload().sequenceLength() + " --training.steps "
                        + job.plan().steps())
                .flag("--training.global_batch_size " + job.workload().globalBatch() + " --training.local_batch_size "
                        + layout.microBatch() * (piped ? job.accumulation() : 1))
                .flag("--parallelism.tensor_parallel_degree " + layout.tp() + " --parallelism.pipeline_parallel_degree "
                        + layout.pp())
                .flag("--parallelism.context_parallel_degree " + layout.cp() + " --parallelism.expert_parallel_degree "
                        + layout.ep())
                .flag(layout.ep() > 1, "--parallelism.expert_tensor_parallel_degree " + job.expertTp())
                .flag("--parallelism.data_parallel_shard_degree " + shards
                        + " --parallelism.data_parallel_replicate_degree " + job.replicas() / shards)
                .flag(
                        layout.sharding() == Sharding.ZERO1 || layout.sharding() == Sharding.ZERO2,
                        "--parallelism.fsdp_reshard_after_forward never")
                .flag(piped, "--parallelism.pipeline_parallel_microbatch_size " + layout.microBatch())
                .flag("--activation_checkpoint.mode " + Format.word(layout.recompute()))
                .flag(layout.recompute() == Recompute.SELECTIVE, "--activation_checkpoint.selective_ac_option op")
                .flag(job.workload().software().isTuned(), "--compile.enable")
                .flag(job.fp8(), "--model.converters quantize.linear.float8")
                .flag(layout.offload() != Offload.NONE, "--training.enable_cpu_offload")
                .techniques(job, techniques(job))
                .flag("--job.dump_folder \"$saves\" --checkpoint.folder checkpoint")
                // It refuses to keep only one.
                .flag("--checkpoint.enable --checkpoint.interval " + job.saveEvery() + " --checkpoint.keep_latest_k "
                        + Math.max(2, job.keep()))
                .flag(job.saveMode().inBackground(), "--checkpoint.async_mode async")
                .need(layout.vp() > 1, "an interleaved pipeline schedule with " + layout.vp() + " stages a rank")
                .need(
                        job.workload().techniques().fusedLoss(),
                        "a chunked loss, if memory runs short. The plan counts on one, and this version only compiles its loss")
                // The experts of one copy are spread over the GPUs that share its other weights.
                .obstacle(
                        shards * layout.cp() * layout.tp() % ((long) layout.ep() * job.expertTp()) != 0,
                        "the layout " + layout.describe())
                .obstacle(
                        job.run()
                                .modelName()
                                .filter(MODELS.asMatchPredicate().negate())
                                .isPresent(),
                        "a definition of this model")
                .obstacle(!job.hasUsualLayers(), "this model's recurrent or sparse layers")
                .obstacle(job.workload().precision() == Workload.Precision.FP16, "FP16");
    }

    /** A compiled loss will do where a fused one is only the stack's default. */
    private static Map<Technique, String> techniques(JobSettings job) {
        Map<Technique, String> flags = new EnumMap<>(Map.of(Technique.ADAMW_16BIT, "--training.dtype bfloat16"));
        if (job.workload().software().usuallyFusesLoss()) {
            flags.put(Technique.FUSED_LOSS, "");
        }
        return flags;
    }

    @Override
    public String weights(JobSettings job) {
        return "in Hugging Face's format, with the tokenizer. To start from random ones, delete the two initial_load flags.";
    }

    @Override
    public String savedSteps() {
        return "compgen -G \"$saves/checkpoint/step-*/.metadata\" | sed 's/.*step-//; s,/.*,,'";
    }

    @Override
    public List<String> inEachStart() {
        return List.of(
                "# With the folder of a first save that was never finished, it would start from random weights.",
                "(($(newest_save) > 0)) || mv \"$saves/checkpoint\" \"$saves/unfinished-$(date +%s)\" 2> /dev/null");
    }

    @Override
    public Optional<String> wrapper() {
        return Optional.of("""
                import os, time, torch
                from torchtitan.train import Trainer, main

                %s
                class StopsInTime(Trainer):
                    def should_continue_training(self):
                        if not super().should_continue_training():
                            return False
                        if not time_is_up(self.device):
                            return True
                        self.checkpointer.last_save_model_only = False
                        self.checkpointer.save(self.step, last_step=True)
                        return False

                main(StopsInTime)
                """.formatted(TIME_IS_UP));
    }
}
