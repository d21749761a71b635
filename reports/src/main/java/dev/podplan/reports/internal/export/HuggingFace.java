package dev.podplan.reports.internal.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.podplan.engine.internal.json.Json;
import dev.podplan.engine.internal.storage.CheckpointMode;
import dev.podplan.engine.internal.throughput.Layout;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.workload.Attention;
import dev.podplan.engine.internal.workload.Framework;
import dev.podplan.engine.internal.workload.Offload;
import dev.podplan.engine.internal.workload.Recompute;
import dev.podplan.engine.internal.workload.Sharding;
import dev.podplan.engine.internal.workload.Techniques;
import dev.podplan.engine.internal.workload.Workload;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Hugging Face Trainer under TRL, on FSDP or DeepSpeed. A job without a model gets only the Trainer's own flags. */
record HuggingFace() implements TrainerScript {
    /** The setting of a job that keeps its plan to what this trainer can run. */
    static final String PLAIN_LAYOUT =
            "layout: {tp: 1, pp: 1, cp: 1, ep: 1, sharding: [zero2, zero3], recompute: [none, full]}";

    /** TRL's scripts, in its folder {@code trl/scripts}. Pre-training has none of its own, and takes the flags of SFT. */
    private static final Map<Workload.Objective, String> PROGRAMS = Map.of(
            Workload.Objective.PRETRAIN,
            ClusterFiles.PLACEHOLDER,
            Workload.Objective.SFT,
            "sft",
            Workload.Objective.DPO,
            "dpo");

    @Override
    public String label(JobSettings job) {
        return (job.modelled() ? "TRL 1.16 on " : "the Trainer of ") + "transformers 5.17";
    }

    @Override
    public Command command(JobSettings job) {
        String program = job.modelled() ? PROGRAMS.get(job.workload().objective()) : ClusterFiles.PLACEHOLDER;
        Command command = new Command()
                .flag("\"$saves/run\" " + job.sharedFolder() + "/code/" + program + ".py")
                .flag("--model_name_or_path \"$weights\"");
        if (job.modelled()) {
            command.obstacle(
                    program == null,
                    "the objective " + Format.word(job.workload().objective()));
            addWorkload(command, job);
            if (job.uses(Framework.DEEPSPEED)) {
                addDeepSpeed(command, job);
            } else {
                addFsdp(command, job);
            }
        }
        return command.flag("--max_steps " + job.plan().steps() + " --output_dir \"$saves\"")
                .flag("--save_steps " + job.saveEvery() + " --save_total_limit " + job.keep())
                .need(
                        job.saveMode().inBackground(),
                        "saves that do not block, which this Trainer lacks. Or plan again with checkpoint.mode: sharded");
    }

    private static void addWorkload(Command command, JobSettings job) {
        Workload work = job.workload();
        Layout layout = job.layout();
        String dtype = job.halfPrecision().equals("bf16") ? "bfloat16" : "float16";
        command.flag("--max_length " + work.sequenceLength())
                .flag("--per_device_train_batch_size " + layout.microBatch() + " --gradient_accumulation_steps "
                        + job.accumulation())
                // TRL turns recomputation on unless it is told not to.
                .flag("--" + job.halfPrecision() + " --gradient_checkpointing "
                        + (layout.recompute() != Recompute.NONE))
                .flag(work.trainsAdapters(), "--use_peft --lora_r " + work.loraRank() + " --dtype " + dtype)
                .flag(
                        work.trainsAdapters() && work.techniques().loraTargets() == Techniques.LoraTargets.ALL,
                        "--lora_target_modules all-linear")
                .flag(
                        work.method()
                                == Workload.Method
                                        .QLORA, // Weights can be sharded only if they are stored in a floating type.
                        "--load_in_4bit --bnb_4bit_quant_storage " + dtype)
                .flag(work.software().isTuned(), "--torch_compile")
                .need(
                        work.software().isTuned(),
                        "a check that the model compiles, since the plan is for a tuned stack. Or plan again with stack: untuned")
                .techniques(job, techniques(job))
                .need(
                        work.objective() == Workload.Objective.SFT,
                        "--packing with FlashAttention, unless the job has packing: false. Without it, these steps cover only a part of your examples")
                .need(
                        work.objective() == Workload.Objective.DPO,
                        "a plan with packing: false, if the job is given in examples. TRL does not pack pairs, so the steps of a packed plan cover only a part of them")
                .need(layout.recompute() == Recompute.SELECTIVE, "selective rather than full recomputation")
                .need(job.fp8(), "FP8");
    }

    private static Map<Technique, String> techniques(JobSettings job) {
        Map<Technique, String> flags = new EnumMap<>(Map.of(Technique.FUSED_LOSS, "--use_liger_kernel"));
        // The 8-bit AdamW of torchao, unlike that of bitsandbytes, takes the second FSDP's shards. It runs only on the
        // GPU.
        if (!job.uses(Framework.DEEPSPEED)
                && job.layout().sharding() != Sharding.HSDP
                && job.layout().offload() == Offload.NONE) {
            flags.put(Technique.ADAMW_8BIT, "--optim adamw_torch_8bit");
        }
        // Other kinds of layer have other names, and PEFT passes over a name that it does not find.
        if (job.workload()
                .model()
                .mixers()
                .allMatch(mixer -> mixer instanceof Attention attention
                        && attention.latent().equals(Attention.Latent.NONE))) {
            flags.put(Technique.ATTENTION_ADAPTERS, "--lora_target_modules q_proj k_proj v_proj qkv_proj o_proj");
        }
        if (job.workload().objective() != Workload.Objective.DPO) {
            flags.put(Technique.ACTIVATION_OFFLOAD, "--activation_offloading");
        }
        return flags;
    }

    private static String unknown(Layout layout) {
        return "the layout " + layout.describe() + " (to avoid it, plan with `" + PLAIN_LAYOUT + "`)";
    }

    /** Hybrid sharding is a setting only of the first FSDP, and its groups are always the nodes. */
    private static void addFsdp(Command command, JobSettings job) {
        Layout layout = job.layout();
        ObjectNode settings = Json.object();
        if (layout.sharding() == Sharding.HSDP) {
            settings.put("version", 1).put("reshard_after_forward", "hybrid_shard");
        } else {
            settings.put("version", 2).put("reshard_after_forward", layout.sharding() == Sharding.ZERO3);
        }
        // Otherwise every rank of a node reads the whole model into the host's memory.
        settings.put("cpu_ram_efficient_loading", true)
                .put("cpu_offload", layout.offload() != Offload.NONE)
                .put("state_dict_type", (job.saveMode() == CheckpointMode.FULL ? "FULL" : "SHARDED") + "_STATE_DICT");
        boolean shards = layout.sharding() != Sharding.NONE && (job.replicas() > 1 || layout.offload() != Offload.NONE);
        command.flag(shards, "--fsdp --fsdp_config '" + settings + "'")
                .obstacle(
                        layout.gpusPerReplica() > 1
                                || layout.ep() > 1
                                || (layout.sharding() == Sharding.HSDP && layout.shardGroup() != job.gpusPerNode()),
                        unknown(layout));
    }

    /** DeepSpeed's hybrid sharding needs a model that is built in a way that the Trainer does not build it. */
    private static void addDeepSpeed(Command command, JobSettings job) {
        Layout layout = job.layout();
        int stage = switch (layout.sharding()) {
            case NONE -> 0;
            case ZERO1 -> 1;
            case ZERO2 -> 2;
            case ZERO3, HSDP -> 3;
        };
        ObjectNode settings = Json.object()
                .put("train_batch_size", "auto")
                .put("gradient_clipping", "auto")
                .put("train_micro_batch_size_per_gpu", layout.microBatch())
                .put("gradient_accumulation_steps", job.accumulation());
        settings.putObject(job.halfPrecision()).put("enabled", true);
        ObjectNode zero =
                settings.putObject("zero_optimization").put("stage", stage).put("overlap_comm", true);
        if (layout.offload() != Offload.NONE) {
            zero.putObject("offload_optimizer").put("device", "cpu");
        }
        if (layout.offload() == Offload.ALL) {
            zero.putObject("offload_param").put("device", "cpu");
        }
        if (layout.tp() > 1) {
            settings.putObject("tensor_parallel").put("autotp_size", layout.tp());
        }
        String file = job.name() + (job.nodes() < job.plan().nodes() ? "-on-" + job.nodes() : "") + ".deepspeed.json";
        command.flag("--deepspeed " + file)
                .file(file, Json.write(settings))
                .obstacle(
                        layout.sharding() == Sharding.HSDP || layout.gpusPerReplica() > layout.tp() || layout.ep() > 1,
                        unknown(layout));
    }

    @Override
    public String weights(JobSettings job) {
        return "in Hugging Face's format.";
    }

    @Override
    public String savedSteps() {
        return "compgen -G \"$saves/checkpoint-*/trainer_state.json\" | sed 's/.*checkpoint-//; s,/.*,,'";
    }

    @Override
    public List<String> inEachStart() {
        return List.of(
                "RESUME_STEP=$(newest_save)",
                "export RESUME_STEP",
                "# The program is one from TRL's folder trl/scripts, or your own that takes these flags.");
    }

    /** The Trainer's own save on a signal does not make the ranks agree on a step, and torchrun kills them 30 s after one. */
    @Override
    public Optional<String> wrapper() {
        return Optional.of("""
                import os, runpy, sys, time, torch, transformers

                %s
                class StopInTime(transformers.TrainerCallback):
                    stopped = False

                    def on_step_end(self, args, state, control, **kwargs):
                        if time_is_up(args.device) and state.global_step < state.max_steps:
                            self.stopped = control.should_save = control.should_training_stop = True

                def resume_and_stop(self, resume_from_checkpoint=None, **kwargs):
                    step = int(os.environ["RESUME_STEP"])
                    stop = StopInTime()
                    self.add_callback(stop)
                    result = train(self, f"{self.args.output_dir}/checkpoint-{step}" if step else None, **kwargs)
                    if stop.stopped:
                        sys.exit(0)  # before the program takes the model for finished
                    return result

                train, transformers.Trainer.train = transformers.Trainer.train, resume_and_stop
                sys.argv.pop(0)
                sys.path[0] = os.path.dirname(sys.argv[0])
                runpy.run_path(sys.argv[0], run_name="__main__")
                """.formatted(TIME_IS_UP));
    }
}
