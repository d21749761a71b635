package dev.podplan.scenarios.internal.configs;

/** HyperPod's recipes. {@code train_batch_size} is per GPU in the first generation, and global in the second. */
final class HyperPodRecipe implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return file.has("model.train_batch_size", "training_config.training_args");
    }

    @Override
    public void read(Config file) {
        NemoRecipe.readTrainer(file);
        if (file.has("training_config")) {
            readSecondGeneration(file.at("training_config.training_args"));
            file.text("training_config.model_config.model_name_or_path")
                    .ifPresent(name -> file.say(Fact.MODEL_NAME, name));
        } else {
            readFirstGeneration(file.at("model"));
        }
    }

    private static void readFirstGeneration(Config model) {
        model.count("train_batch_size").ifPresent(batch -> {
            model.say(Fact.REPLICA_BATCH, batch, "train_batch_size is per GPU here");
            model.warn(
                    "batch-per-gpu",
                    "train_batch_size " + batch
                            + " is per GPU in this generation of recipes, and global in the next. Here the global batch grows with the nodes.");
        });
        model.imply(Fact.ACCUMULATION, 1, "");
        model.read(Fact.SEQUENCE_LENGTH, "max_context_width");
        model.read(Fact.TP, "tensor_model_parallel_degree");
        model.read(Fact.CP, "context_parallel_degree");
        model.read(Fact.EP, "expert_model_parallel_degree");
        model.text("hf_model_name_or_path").ifPresent(name -> model.say(Fact.MODEL_NAME, name));
        if (model.isOn("do_finetune")) {
            model.say(Fact.OBJECTIVE, "sft");
        }
        Fsdp.read(model);
        ModelShape.read(model);
    }

    private static void readSecondGeneration(Config arguments) {
        arguments.count("train_batch_size").ifPresent(batch -> {
            arguments.say(Fact.GLOBAL_BATCH, batch, "train_batch_size is global here");
            arguments.warn(
                    "batch-global",
                    "train_batch_size " + batch
                            + " is the global batch in this generation of recipes, not per GPU as in the first. More nodes do not enlarge it.");
        });
        arguments.read(Fact.REPLICA_BATCH, "micro_train_batch_size");
        arguments.read(Fact.SEQUENCE_LENGTH, "max_len");
        arguments.read(Fact.EPOCHS, "max_epochs");
        arguments.read(Fact.KEEP, "max_ckpt_num");
        arguments.count("save_steps").ifPresent(steps -> arguments.say(Fact.SAVE_EVERY, steps + " steps"));
        if (arguments.words("trainer_type").matches("sft|dpo")) {
            arguments.say(Fact.OBJECTIVE, arguments.words("trainer_type"));
        }
        if (arguments.isOn("gradient_checkpointing")) {
            arguments.say(Fact.RECOMPUTE, "full");
        }
        if (arguments.has("strategy.fsdp_config")) {
            Fsdp.read(arguments.at("strategy.fsdp_config"));
        }
    }
}
