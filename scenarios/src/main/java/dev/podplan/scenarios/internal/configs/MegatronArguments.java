package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.Node;

/** The flags of Megatron-LM, and the keys of NeMo's model block, which share most names. */
final class MegatronArguments {
    private MegatronArguments() {}

    static boolean recognises(Config flags) {
        return flags.has("tensor_model_parallel_size", "pipeline_model_parallel_size", "train_iters")
                || (flags.has("num_layers") && flags.has("micro_batch_size"));
    }

    static void read(Config arguments) {
        arguments.say(Fact.FRAMEWORK, "megatron");
        arguments.read(Fact.SEQUENCE_LENGTH, "seq_length", "encoder_seq_length");
        arguments.read(Fact.GLOBAL_BATCH, "global_batch_size");
        arguments.read(Fact.REPLICA_BATCH, "micro_batch_size");
        arguments.read(Fact.STEPS, "train_iters");
        arguments
                .count("train_samples")
                .ifPresent(samples -> arguments
                        .count("global_batch_size")
                        .ifPresent(batch -> arguments.say(
                                Fact.STEPS, Math.max(1, samples / batch), "train-samples over the batch")));
        arguments.read(Fact.TP, "tensor_model_parallel_size");
        arguments.read(Fact.PP, "pipeline_model_parallel_size");
        arguments.read(Fact.VP, "virtual_pipeline_model_parallel_size", "num_virtual_stages_per_pipeline_rank");
        arguments
                .count("num_layers_per_virtual_pipeline_stage")
                .ifPresent(chunk -> arguments
                        .count("num_layers")
                        .ifPresent(layers -> arguments.say(
                                Fact.VP,
                                Math.max(
                                        1,
                                        layers
                                                / chunk
                                                / arguments
                                                        .count("pipeline_model_parallel_size")
                                                        .orElse(1)))));
        arguments.read(Fact.CP, "context_parallel_size");
        arguments.read(Fact.EP, "expert_model_parallel_size");
        String recompute = arguments.words("recompute_granularity", "activations_checkpoint_granularity");
        if (recompute.matches("full|selective")) {
            arguments.say(Fact.RECOMPUTE, recompute);
        } else if (arguments.isOn("recompute_activations", "checkpoint_activations")) {
            arguments.say(Fact.RECOMPUTE, arguments.isOn("recompute_activations") ? "selective" : "full");
        } else if (arguments.has("num_layers")) {
            arguments.imply(Fact.RECOMPUTE, "none", "");
        }
        if (arguments.isOn("use_distributed_optimizer")
                || arguments.words("optim.name").contains("distributed")) {
            arguments.say(Fact.SHARDING, "zero1");
        }
        arguments.count("save_interval").ifPresent(steps -> arguments.say(Fact.SAVE_EVERY, steps + " steps"));
        if (arguments.isOn("async_save", "ckpt_async_save")) {
            arguments.say(Fact.SAVE_MODE, "async");
        }
        if (arguments.node("save").orElse(null) instanceof Node.Scalar folder) {
            arguments.say(Fact.CHECKPOINT_FOLDER, folder.text());
        }
        ModelShape.read(arguments);
    }
}
