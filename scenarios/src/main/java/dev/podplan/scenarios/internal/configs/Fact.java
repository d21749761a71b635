package dev.podplan.scenarios.internal.configs;

import dev.podplan.engine.internal.units.Format;

/** Something that a configuration can say. Those with a scenario key are written in this order. */
enum Fact {
    REGION("region"),
    JOB_NAME("job.name"),
    MODEL("job.model"),
    TOKENS("job.tokens"),
    STEPS("job.steps"),
    EPOCHS("job.epochs"),
    SEQUENCE_LENGTH("job.sequence_length"),
    GLOBAL_BATCH("job.global_batch"),
    OBJECTIVE("job.objective"),
    METHOD("job.method"),
    LORA_RANK("job.lora_rank"),
    FRAMEWORK("job.framework"),
    PRECISION("job.precision"),
    TP("job.layout.tp"),
    PP("job.layout.pp"),
    VP("job.layout.vp"),
    CP("job.layout.cp"),
    EP("job.layout.ep"),
    SHARDING("job.layout.sharding"),
    SHARD_GROUP("job.layout.shard_group"),
    OFFLOAD("job.layout.offload"),
    RECOMPUTE("job.layout.recompute"),
    MICRO_BATCH("job.layout.micro_batch"),
    SAVE_EVERY("job.checkpoint.every"),
    SAVE_MODE("job.checkpoint.mode"),
    KEEP("job.checkpoint.keep"),
    PLATFORM("cluster.platform"),
    INSTANCE("cluster.instance"),
    NODES("cluster.nodes"),
    SPARES("cluster.spares"),
    CONTROLLER("cluster.controller"),
    EBS("cluster.ebs"),
    DEEP_HEALTH_CHECK("cluster.deep_health_check"),
    STORAGE_TYPE("storage.type"),
    STORAGE_THROUGHPUT("storage.throughput"),
    STORAGE_CAPACITY("storage.capacity"),
    STORAGE_EFA("storage.efa"),
    RESUME("failures.resume"),
    PURCHASE("purchase.options"),

    /** The nodes that the job asks for, as against those that the cluster has. */
    JOB_NODES(""),
    GPUS_PER_NODE(""),
    /** Sequences per step on one copy of the model, before accumulation. */
    REPLICA_BATCH(""),
    ACCUMULATION(""),
    /** The model as a hub or a path names it. */
    MODEL_NAME(""),
    CHECKPOINT_FOLDER(""),
    /** A file that a script passes to its trainer. */
    NAMED_CONFIG(""),
    CLUSTER_GROUPS(""),
    PROVISIONED_GROUPS("");

    private final String key;

    Fact(String key) {
        this.key = key;
    }

    /** Empty for a fact that only serves to work out others. */
    String key() {
        return key;
    }

    String label() {
        return key.isEmpty() ? Format.word(this).replace('-', ' ') : key.replaceFirst("^job\\.", "");
    }
}
