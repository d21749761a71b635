package dev.podplan.scenarios.internal.configs;

import dev.podplan.scenarios.internal.input.Words;
import java.util.Optional;

/** The YAML of {@code accelerate config}, or the Trainer's FSDP file. {@code num_processes} counts all nodes' GPUs. */
final class Accelerate implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return file.has(
                "distributed_type",
                "compute_environment",
                "fsdp_state_dict_type",
                "fsdp_sharding_strategy",
                "state_dict_type",
                "transformer_layer_cls_to_wrap",
                "fsdp_transformer_layer_cls_to_wrap");
    }

    @Override
    public void read(Config file) {
        readLaunch(file);
        Config deepSpeed = file.at("deepspeed_config");
        switch (file.words("distributed_type")) {
            case "deepspeed" -> {
                DeepSpeed.readZero(
                        file,
                        deepSpeed.whole("zero_stage"),
                        deepSpeed.words("offload_optimizer_device"),
                        deepSpeed.words("offload_param_device"));
                deepSpeed.read(Fact.ACCUMULATION, "gradient_accumulation_steps");
                deepSpeed.text("deepspeed_config_file").ifPresent(name -> file.say(Fact.NAMED_CONFIG, name));
            }
            case "multi_gpu" -> file.say(Fact.SHARDING, "none");
            case "fsdp", "" -> Fsdp.read(file.has("fsdp_config") ? file.at("fsdp_config") : file);
            case "no" -> {}
            default ->
                file.warn(
                        "unknown-setting",
                        "distributed_type is " + Words.quoted(file.words("distributed_type"))
                                + ", of which podplan reads no settings. It knows FSDP, DEEPSPEED and MULTI_GPU.");
        }
        Config degrees = file.at("parallelism_config");
        degrees.read(Fact.TP, "parallelism_config_tp_size");
        degrees.read(Fact.CP, "parallelism_config_cp_size");
        if (degrees.count("parallelism_config_dp_replicate_size").orElse(1) > 1) {
            degrees.read(Fact.SHARD_GROUP, "parallelism_config_dp_shard_size");
        }
    }

    /** What {@code accelerate launch} also takes as flags. */
    static void readLaunch(Config config) {
        Optional<Integer> machines = config.count("num_machines");
        machines.ifPresent(nodes -> config.say(Fact.JOB_NODES, nodes));
        machines.ifPresent(nodes -> config.count("num_processes").ifPresent(processes -> {
            if (processes % nodes == 0) {
                config.say(Fact.GPUS_PER_NODE, processes / nodes, "num_processes counts all nodes");
            } else {
                config.reject(
                        "num_processes",
                        processes + " does not divide among " + nodes + " machines. It counts the GPUs of all nodes.");
            }
        }));
        String precision = config.words("mixed_precision");
        if (precision.matches("bf16|fp16|fp8")) {
            config.say(Fact.PRECISION, precision);
        }
    }
}
