package dev.podplan.scenarios.internal.configs;

import java.util.Optional;
import java.util.stream.Stream;

/** Recipes of the NeMo launcher and of NeMo 2, HyperPod's checkpointless ones among them. */
final class NemoRecipe implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return file.has("trainer") && file.has("model.global_batch_size", "data.global_batch_size");
    }

    @Override
    public void read(Config file) {
        readTrainer(file);
        Stream.of("model", "data", "strategy", "optim.config").map(file::at).forEach(MegatronArguments::read);
        if (file.words("run.model_type").contains("checkpointless")) {
            file.imply(Fact.PLATFORM, "hyperpod-eks", "checkpointless training needs EKS");
            file.warn(
                    "checkpointless",
                    "uses checkpointless training. The scenario assumes ordinary recovery; state failures.restart once you have measured yours.");
        }
    }

    /** The Lightning trainer and its checkpoints, which HyperPod's own recipes share. */
    static void readTrainer(Config file) {
        file.text("run.name").ifPresent(name -> file.imply(Fact.MODEL_NAME, name, ""));
        file.read(Fact.JOB_NODES, "trainer.num_nodes");
        file.read(Fact.GPUS_PER_NODE, "trainer.devices");
        file.read(Fact.STEPS, "trainer.max_steps");
        String precision = file.words("trainer.precision", "plugins.precision");
        if (file.isOn("model.fp8") || file.has("plugins.fp8")) {
            file.say(Fact.PRECISION, "fp8", "fp8 is on");
        } else if (precision.matches("(bf)?16.*")) {
            file.say(Fact.PRECISION, precision.startsWith("bf") ? "bf16" : "fp16");
        }
        Config saves = file.at("exp_manager.checkpoint_callback_params", "log.ckpt");
        if (saves.words("save_top_k").equals("0")) {
            file.warn(
                    "saves-off",
                    "saves no checkpoints, since save_top_k is 0, so one fault would lose the whole run. The plan searches an interval to use.");
        } else {
            saves.read(Fact.KEEP, "save_top_k");
            saves.count("every_n_train_steps")
                    .or(() -> saves.has("save_top_k")
                                    && file.words("trainer.val_check_interval").matches("\\d+")
                            ? file.count("trainer.val_check_interval")
                            : Optional.empty())
                    .ifPresent(steps -> file.say(Fact.SAVE_EVERY, steps + " steps"));
        }
        String adapter = file.words(
                "model.peft.peft_type",
                "model.peft.peft_scheme",
                "training_config.model_config.peft_config.peft_type",
                "peft._target_");
        if (adapter.contains("lora")) {
            file.say(Fact.METHOD, adapter.contains("qlora") ? "qlora" : "lora");
            file.read(Fact.LORA_RANK, "model.peft.rank", "training_config.model_config.peft_config.r", "peft.dim");
        }
    }
}
