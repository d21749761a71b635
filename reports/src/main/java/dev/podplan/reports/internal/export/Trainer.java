package dev.podplan.reports.internal.export;

import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Recompute;
import dev.podplan.engine.internal.workload.Sharding;
import dev.podplan.engine.internal.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** A trainer's command line for one job, and what the plan counts on that no flag of this trainer sets. */
final class Trainer {
    private final String label;
    private final List<String> flags = new ArrayList<>();
    private final List<String> needs = new ArrayList<>();

    private Trainer(String label) {
        this.label = label;
    }

    /** FSDP pre-training goes to torchtitan where the plan needs more than the Hugging Face Trainer offers. */
    static Trainer of(JobSettings job) {
        if (job.uses(Framework.MEGATRON) || job.uses(Framework.NANOTRON)) {
            return megatron(job);
        }
        Trainer plain = huggingFace(job);
        if (job.uses(Framework.FSDP)
                && job.workload().objective() == Workload.Objective.PRETRAIN
                && !job.workload().trainsAdapters()
                && !plain.needs.isEmpty()) {
            return torchtitan(job);
        }
        return plain.need(true, "resuming from the newest checkpoint whenever there is one");
    }

    String label() {
        return label;
    }

    /** The program and its flags, a line of the script each. */
    List<String> flags() {
        return flags;
    }

    List<String> needs() {
        return needs;
    }

    private static Trainer huggingFace(JobSettings job) {
        Trainer trainer = new Trainer("the Hugging Face Trainer").flag("/fsx/code/" + ClusterFiles.PLACEHOLDER + ".py");
        if (job.modelled()) {
            Workload work = job.workload();
            Layout layout = job.layout();
            boolean deepSpeed = job.uses(Framework.DEEPSPEED);
            String strategy = switch (layout.sharding()) {
                case NONE -> "";
                case ZERO1, ZERO2 -> "shard_grad_op";
                case ZERO3 -> "full_shard";
                case HSDP -> "hybrid_shard";
            };
            trainer.flag("--model_name_or_path " + job.modelFolder() + " --max_seq_length " + work.sequenceLength())
                    .flag("--per_device_train_batch_size " + layout.microBatch() + " --gradient_accumulation_steps "
                            + job.accumulation())
                    .flag("--" + job.halfPrecision()
                            + (layout.recompute() == Recompute.NONE ? "" : " --gradient_checkpointing"))
                    .flag(work.trainsAdapters(), "--use_peft --lora_r " + work.loraRank())
                    .flag(work.method() == Workload.Method.QLORA, "--load_in_4bit")
                    .flag(deepSpeed, "--deepspeed " + job.name() + ".deepspeed.json")
                    .flag(
                            !deepSpeed && !strategy.isEmpty(),
                            "--fsdp \"" + strategy + " auto_wrap" + (layout.offload() == Offload.NONE ? "" : " offload")
                                    + "\"")
                    .need(layout.gpusPerReplica() > 1 || layout.ep() > 1, "the layout " + layout.describe())
                    .need(
                            !deepSpeed
                                    && layout.sharding() == Sharding.HSDP
                                    && layout.shardGroup() != job.gpusPerNode(),
                            "shard groups of " + layout.shardGroup() + " GPUs")
                    .need(layout.recompute() == Recompute.SELECTIVE, "selective rather than full recomputation")
                    .need(job.fp8(), "FP8");
        }
        return trainer.flag("--max_steps " + job.plan().steps() + " --output_dir " + job.checkpointFolder())
                .flag("--save_steps " + job.plan().checkpoint().everySteps() + " --save_total_limit " + job.keep())
                .need(job.savesInBackground(), Format.word(job.saveMode()) + " saves");
    }

    private static Trainer torchtitan(JobSettings job) {
        Layout layout = job.layout();
        boolean piped = layout.pp() > 1;
        long shards = switch (layout.sharding()) {
            case NONE -> 1;
            case HSDP -> layout.shardGroup();
            case ZERO1, ZERO2, ZERO3 -> job.replicas();
        };
        return new Trainer("torchtitan")
                .flag("-m torchtitan.train --job.config_file " + ClusterFiles.PLACEHOLDER + ".toml")
                .flag("--model.hf_assets_path " + job.modelFolder())
                .flag("--training.seq_len " + job.workload().sequenceLength() + " --training.steps "
                        + job.plan().steps())
                .flag("--training.global_batch_size " + job.workload().globalBatch() + " --training.local_batch_size "
                        + layout.microBatch() * (piped ? job.accumulation() : 1))
                .flag("--parallelism.tensor_parallel_degree " + layout.tp() + " --parallelism.pipeline_parallel_degree "
                        + layout.pp())
                .flag("--parallelism.context_parallel_degree " + layout.cp() + " --parallelism.expert_parallel_degree "
                        + layout.ep())
                .flag(
                        shards < job.replicas(),
                        "--parallelism.data_parallel_shard_degree " + shards
                                + " --parallelism.data_parallel_replicate_degree " + job.replicas() / shards)
                .flag(
                        layout.sharding() == Sharding.ZERO1 || layout.sharding() == Sharding.ZERO2,
                        "--parallelism.fsdp_reshard_after_forward never")
                .flag(piped, "--parallelism.pipeline_parallel_microbatch_size " + layout.microBatch())
                .flag("--activation_checkpoint.mode " + Format.word(layout.recompute()))
                .flag(layout.recompute() == Recompute.SELECTIVE, "--activation_checkpoint.selective_ac_option op")
                .flag(job.fp8(), "--model.converters float8")
                .flag(layout.offload() != Offload.NONE, "--training.enable_cpu_offload")
                .flag("--job.dump_folder " + job.checkpointFolder())
                // It refuses to keep only one.
                .flag("--checkpoint.enable --checkpoint.interval "
                        + job.plan().checkpoint().everySteps() + " --checkpoint.keep_latest_k "
                        + Math.max(2, job.keep()))
                .flag(job.savesInBackground(), "--checkpoint.async_mode async")
                .need(layout.vp() > 1, "an interleaved pipeline schedule with " + layout.vp() + " stages a rank")
                .need(job.saveMode() == CheckpointMode.TIERED, "tiered saves");
    }

    private static Trainer megatron(JobSettings job) {
        Layout layout = job.layout();
        return new Trainer("Megatron-LM")
                .flag("/fsx/code/pretrain_gpt.py")
                .flag("--seq-length " + job.workload().sequenceLength() + " --train-iters "
                        + job.plan().steps())
                .flag("--global-batch-size " + job.workload().globalBatch() + " --micro-batch-size "
                        + layout.microBatch())
                .flag("--tensor-model-parallel-size " + layout.tp() + " --pipeline-model-parallel-size " + layout.pp())
                .flag("--context-parallel-size " + layout.cp() + " --expert-model-parallel-size " + layout.ep())
                .flag(layout.tp() > 1, "--sequence-parallel")
                .flag(layout.vp() > 1, "--num-virtual-stages-per-pipeline-rank " + layout.vp())
                .flag("--" + job.halfPrecision() + (job.fp8() ? " --fp8-format hybrid" : ""))
                .flag(
                        layout.sharding() != Sharding.NONE,
                        "--use-distributed-optimizer --overlap-grad-reduce --overlap-param-gather")
                .flag(layout.recompute() == Recompute.SELECTIVE, "--recompute-granularity selective")
                .flag(
                        layout.recompute() == Recompute.FULL,
                        "--recompute-granularity full --recompute-method uniform --recompute-num-layers 1")
                .flag("--save-interval " + job.plan().checkpoint().everySteps() + " --save " + job.checkpointFolder()
                        + " --load " + job.checkpointFolder())
                .flag(job.savesInBackground(), "--ckpt-format torch_dist --async-save")
                .need(
                        true,
                        "the model's sizes, and deleting all but the last " + Format.count(job.keep(), "checkpoint"))
                .need(
                        layout.sharding().splitsGradients() || layout.offload() != Offload.NONE,
                        "the layout " + layout.describe())
                .need(
                        job.workload().trainsAdapters(),
                        "adapters of rank " + job.workload().loraRank())
                .need(job.saveMode() == CheckpointMode.TIERED, "tiered saves");
    }

    private Trainer flag(String line) {
        return flag(true, line);
    }

    private Trainer flag(boolean wanted, String line) {
        if (wanted) {
            flags.add(line);
        }
        return this;
    }

    private Trainer need(boolean wanted, String what) {
        if (wanted) {
            needs.add(what);
        }
        return this;
    }
}
