package dev.podplan.scenarios.internal.configs;

import java.util.Optional;

/** FSDP's settings, which accelerate, the Trainer and recipes spell alike but for a prefix. */
final class Fsdp {
    private Fsdp() {}

    static void read(Config block) {
        block.say(Fact.FRAMEWORK, "fsdp");
        String strategy = block.words(
                "fsdp_sharding_strategy",
                "sharding_strategy",
                "fsdp_reshard_after_forward",
                "reshard_after_forward",
                "fsdp");
        sharding(strategy).ifPresent(sharding -> block.say(Fact.SHARDING, sharding));
        block.read(Fact.SHARD_GROUP, "shard_degree");
        if (block.isOn("fsdp_offload_params", "offload_params", "cpu_offload") || strategy.contains("offload")) {
            block.say(Fact.OFFLOAD, "all");
        }
        if (block.isOn("fsdp_activation_checkpointing", "activation_checkpointing")) {
            block.say(Fact.RECOMPUTE, "full");
        }
        readSaving(block.words("fsdp_state_dict_type", "state_dict_type"), block);
    }

    static void readSaving(String saving, Config block) {
        if (saving.endsWith("state_dict")) {
            block.say(Fact.SAVE_MODE, saving.startsWith("full") ? "full" : "sharded");
        }
    }

    /** By name, by FSDP1's number, or as FSDP2's {@code reshard_after_forward}. */
    private static Optional<String> sharding(String strategy) {
        if (strategy.contains("hybrid") || strategy.matches("[45]")) {
            return Optional.of("hsdp");
        }
        if (strategy.contains("full") || strategy.matches("1|true")) {
            return Optional.of("zero3");
        }
        if (strategy.contains("shard_grad_op") || strategy.matches("2|false")) {
            return Optional.of("zero2");
        }
        return strategy.contains("no_shard") || strategy.equals("3") ? Optional.of("none") : Optional.empty();
    }
}
