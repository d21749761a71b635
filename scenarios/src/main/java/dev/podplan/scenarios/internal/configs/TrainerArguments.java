package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.Node;
import java.util.stream.Stream;

/** The arguments of the Hugging Face Trainer, TRL and LLaMA-Factory, as a file or as flags, and of AWS's FSDP sample. */
final class TrainerArguments implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return file.has("per_device_train_batch_size", "model_name_or_path");
    }

    @Override
    public void read(Config arguments) {
        arguments.text("model_name_or_path").ifPresent(name -> arguments.say(Fact.MODEL_NAME, name));
        arguments.read(
                Fact.SEQUENCE_LENGTH,
                "max_seq_length",
                "max_length",
                "block_size",
                "cutoff_len",
                "model_max_length",
                "max_seq_len",
                "max_context_width");
        arguments.read(Fact.REPLICA_BATCH, "per_device_train_batch_size");
        arguments.read(Fact.ACCUMULATION, "gradient_accumulation_steps");
        arguments.read(Fact.STEPS, "max_steps");
        arguments
                .text("num_train_epochs")
                .ifPresent(epochs -> arguments.say(
                        Fact.EPOCHS,
                        epochs.matches("\\d{1,4}(\\.0)?")
                                ? (Object) Integer.valueOf(epochs.replace(".0", ""))
                                : epochs));
        if (arguments.has("max_context_width")) {
            arguments
                    .count("train_batch_size")
                    .ifPresent(batch -> arguments.say(Fact.REPLICA_BATCH, batch, "train_batch_size is per GPU here"));
            ModelShape.read(arguments);
        }
        if (arguments.isOn("fp8")) {
            arguments.say(Fact.PRECISION, "fp8");
        } else {
            Stream.of("bf16", "fp16").filter(arguments::isOn).forEach(type -> arguments.say(Fact.PRECISION, type));
        }
        readTask(arguments);
        readMemory(arguments);
        readSaves(arguments);
    }

    private static void readTask(Config arguments) {
        String stage = arguments.words("stage");
        if (stage.matches("sft|dpo")) {
            arguments.say(Fact.OBJECTIVE, stage);
        } else if (arguments.has("beta", "dpo_beta", "pref_beta") && !arguments.has("num_generations")) {
            arguments.imply(Fact.OBJECTIVE, "dpo", "it sets beta");
        } else if (arguments.has("chat_template", "packing", "completion_only_loss", "assistant_only_loss")) {
            arguments.imply(Fact.OBJECTIVE, "sft", "it sets options of TRL's SFT");
        }
        if (arguments.has("num_generations") || stage.matches("ppo|kto|rm")) {
            arguments.warn(
                    "objective-unknown",
                    "is neither pre-training, SFT nor DPO, so only a measured step time will plan it well.");
        }
        if (arguments.isOn("use_peft", "use_lora", "lora_enable")
                || arguments.words("finetuning_type").equals("lora")) {
            arguments.say(
                    Fact.METHOD,
                    arguments.isOn("load_in_4bit")
                                    || arguments.words("quantization_bit").equals("4")
                            ? "qlora"
                            : "lora");
            arguments.read(Fact.LORA_RANK, "lora_r", "lora_rank");
        }
    }

    private static void readMemory(Config arguments) {
        if (arguments.isOn("gradient_checkpointing")) {
            arguments.say(Fact.RECOMPUTE, "full");
        } else if (arguments.has("per_device_train_batch_size") && !arguments.has("finetuning_type")) {
            arguments.imply(Fact.RECOMPUTE, "none", "gradient_checkpointing is off");
        }
        if (!arguments.words("fsdp", "sharding_strategy").matches("|false")) {
            Fsdp.read(arguments);
        }
        if (!arguments.words("fsdp").matches("|false")) {
            arguments.imply(Fact.SAVE_MODE, "full", "the Trainer's default under FSDP");
        }
        if (arguments.node("fsdp_config").orElse(null) instanceof Node.Mapping) {
            Fsdp.read(arguments.at("fsdp_config"));
        }
        if (arguments.has("deepspeed", "deepspeed_config")) {
            arguments.say(Fact.FRAMEWORK, "deepspeed");
        }
        Stream.of("deepspeed", "deepspeed_config", "fsdp_config", "config_file", "job.config_file")
                .map(key -> arguments.node(key).orElse(null) instanceof Node.Scalar name ? name.text() : "")
                .filter(name -> name.matches(".*\\.(json|ya?ml|toml)"))
                .forEach(name -> arguments.say(Fact.NAMED_CONFIG, name));
    }

    private static void readSaves(Config arguments) {
        String strategy = arguments.words("save_strategy");
        // Below 1, save_steps is a share of the run.
        if (strategy.matches("|steps") && !arguments.words("save_steps").matches("0?\\.\\d+")) {
            arguments
                    .count("save_steps", "checkpoint_freq")
                    .ifPresent(steps -> arguments.say(Fact.SAVE_EVERY, steps + " steps"));
        } else {
            arguments.warn(
                    "save-interval",
                    "does not save every so many steps, so a fault may lose much work. The plan searches an interval to use.");
        }
        arguments.read(Fact.KEEP, "save_total_limit");
        if (arguments.has("save_steps") && !arguments.has("save_total_limit")) {
            arguments.warn(
                    "checkpoints-pile-up",
                    "sets no save_total_limit, so every checkpoint is kept until the disk is full. The plan assumes that old ones are deleted.");
        }
        if (arguments.node("output_dir", "checkpoint_dir").orElse(null) instanceof Node.Scalar folder) {
            arguments.say(Fact.CHECKPOINT_FOLDER, folder.text());
        }
    }
}
