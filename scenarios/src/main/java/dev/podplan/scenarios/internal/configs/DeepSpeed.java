package dev.podplan.scenarios.internal.configs;

import java.util.Optional;
import java.util.stream.Stream;

/** DeepSpeed's JSON. Its {@code auto} values are the Trainer's to fill in, so they claim nothing. */
final class DeepSpeed implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return file.has("zero_optimization", "train_micro_batch_size_per_gpu", "bf16.enabled", "fp16.enabled");
    }

    @Override
    public void read(Config file) {
        file.read(Fact.GLOBAL_BATCH, "train_batch_size");
        file.read(Fact.REPLICA_BATCH, "train_micro_batch_size_per_gpu");
        file.read(Fact.ACCUMULATION, "gradient_accumulation_steps");
        file.read(Fact.TP, "tensor_parallel.autotp_size");
        Stream.of("bf16", "fp16")
                .filter(type -> file.isOn(type + ".enabled"))
                .forEach(type -> file.say(Fact.PRECISION, type));
        Config zero = file.at("zero_optimization");
        zero.read(Fact.SHARD_GROUP, "mics_shard_size");
        readZero(
                file,
                zero.has("stage") ? zero.whole("stage") : Optional.of(0),
                zero.words("offload_optimizer.device"),
                zero.words("offload_param.device"));
    }

    static void readZero(Config file, Optional<Integer> stage, String optimizerDevice, String parameterDevice) {
        file.imply(Fact.FRAMEWORK, "deepspeed", "");
        stage.ifPresent(level -> {
            if (level > 3) {
                file.reject("", "has the ZeRO stage " + level + ", but stages go from 0 to 3.");
            }
            file.say(Fact.SHARDING, level == 0 ? "none" : "zero" + level);
        });
        boolean parameters = parameterDevice.matches("cpu|nvme");
        if (parameters || optimizerDevice.matches("cpu|nvme")) {
            file.say(Fact.OFFLOAD, parameters ? "all" : "optimizer");
        }
    }
}
