package dev.podplan.scenarios.internal.configs;

/** torchtitan's TOML, in the layouts of 2024 and since, or the same keys as flags. Its batch is per model copy. */
final class Torchtitan implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return file.has("model.flavor", "training.seq_len", "training.local_batch_size", "training.steps");
    }

    @Override
    public void read(Config file) {
        file.say(Fact.FRAMEWORK, "fsdp");
        file.text("model.flavor")
                .ifPresent(flavor -> file.say(Fact.MODEL_NAME, file.words("model.name") + "-" + flavor));
        file.text("model.hf_assets_path").ifPresent(path -> file.imply(Fact.MODEL_NAME, path, ""));
        file.read(Fact.SEQUENCE_LENGTH, "training.seq_len");
        file.read(Fact.STEPS, "training.steps");
        file.read(Fact.GLOBAL_BATCH, "training.global_batch_size");
        file.read(Fact.REPLICA_BATCH, "training.local_batch_size", "training.batch_size");
        degree(file, Fact.TP, "tensor_parallel_degree");
        degree(file, Fact.PP, "pipeline_parallel_degree");
        degree(file, Fact.CP, "context_parallel_degree");
        degree(file, Fact.EP, "expert_parallel_degree");
        if (file.count(paths("pipeline_parallel_degree")).orElse(1) > 1) {
            file.say(
                    Fact.MICRO_BATCH,
                    file.count(paths("pipeline_parallel_microbatch_size")).orElse(1));
        }
        boolean replicated = file.count(paths("data_parallel_replicate_degree")).orElse(1) > 1;
        boolean sharded = file.count(paths("data_parallel_shard_degree")).orElse(2) > 1;
        String full = file.words("parallelism.fsdp_reshard_after_forward").equals("never") ? "zero2" : "zero3";
        file.imply(Fact.SHARDING, !sharded ? "none" : replicated ? "hsdp" : full, "");
        degree(file, Fact.SHARD_GROUP, "data_parallel_shard_degree");
        if (file.isOn("training.enable_cpu_offload")) {
            file.say(Fact.OFFLOAD, "all");
        }
        if (file.words("activation_checkpoint.mode").matches("none|selective|full")) {
            file.say(Fact.RECOMPUTE, file.words("activation_checkpoint.mode"));
        }
        if (file.isOn("float8.enable_float8_linear")
                || file.words("model.converters").contains("float8")) {
            file.say(Fact.PRECISION, "fp8");
        } else {
            file.imply(Fact.PRECISION, "bf16", "");
        }
        readSaves(file);
    }

    private static void readSaves(Config file) {
        if (file.isOn("checkpoint.enable", "checkpoint.enable_checkpoint")) {
            boolean seconds = file.words("checkpoint.interval_type").equals("seconds");
            file.count("checkpoint.interval")
                    .ifPresent(interval -> file.say(Fact.SAVE_EVERY, interval + (seconds ? "s" : " steps")));
            file.say(Fact.SAVE_MODE, file.words("checkpoint.async_mode").startsWith("async") ? "async" : "sharded");
            file.read(Fact.KEEP, "checkpoint.keep_latest_k");
        } else if (file.has("model.flavor")) {
            file.warn(
                    "saves-off",
                    "has checkpoints switched off, so one fault would lose the whole run. The plan searches an interval to use.");
        }
    }

    private static void degree(Config file, Fact fact, String key) {
        file.read(fact, paths(key));
    }

    private static String[] paths(String key) {
        return new String[] {"parallelism." + key, "training." + key, "experimental." + key};
    }
}
