package dev.podplan.engine.internal.simulation;

/** The assumptions about a cluster that each run draws once. One that a scenario does not use is zero. */
public enum Assumption {
    /** Interruptions per 1000 node-days. */
    RATE("failures", "rate", Unit.NUMBER),
    DETECT("failures", "detect", Unit.SECONDS),
    REPLACE("failures", "replace", Unit.SECONDS),
    REPLACE_SHARE("failures", "replace_share", Unit.SHARE),
    RESTART("failures", "restart", Unit.SECONDS),
    HANG_SHARE("failures", "hang_share", Unit.SHARE),
    HANG_TIMEOUT("failures", "hang_timeout", Unit.SECONDS),
    /** Putting a hot spare in a failed node's place. */
    SWAP("failures", "swap", Unit.SECONDS),
    /** How long a person takes to resume a job, once at work. */
    RESPONSE("failures", "response", Unit.SECONDS),
    /** The share of throughput lost to slow nodes. */
    STRAGGLERS("failures", "stragglers", Unit.SHARE),
    /** The mean time between loss spikes; zero for none. */
    ROLLBACK_EVERY("failures", "rollback_every", Unit.SECONDS),
    ROLLBACK_STEPS("failures", "rollback_steps", Unit.NUMBER),
    /** Checkpointless recovery, in place of a restart and a load. */
    FAST_RESTART("failures", "fast_restart", Unit.SECONDS),
    /** The share of throughput that checkpointless training costs. */
    REPLICA_COST("failures", "replica_cost", Unit.SHARE),
    /** The share of failures that also destroy the state held in memory. */
    MEMORY_LOSS("failures", "memory_loss", Unit.SHARE),
    RESUBMIT("failures", "resubmit", Unit.SECONDS),
    SETUP("cluster", "setup_time", Unit.SECONDS),
    HEALTH_CHECK("cluster", "deep_health_check", Unit.SECONDS),
    RESIZE("cluster", "resize_time", Unit.SECONDS),
    IDLE_AFTER("cluster", "idle_after", Unit.SECONDS),
    ON_DEMAND_WAIT("purchase", "on_demand_wait", Unit.SECONDS),
    /** The mean time that a whole spot allocation lasts. */
    SPOT_LIFE("spot", "life", Unit.SECONDS),
    /** The mean wait for the next one. */
    SPOT_WAIT("spot", "wait", Unit.SECONDS);

    public enum Unit {
        NUMBER,
        SECONDS,
        SHARE
    }

    private final String block;
    private final String key;
    private final Unit unit;

    Assumption(String block, String key, Unit unit) {
        this.block = block;
        this.key = key;
        this.unit = unit;
    }

    public String key() {
        return key;
    }

    /** Such as {@code failures.rate}. */
    public String path() {
        return block + "." + key;
    }

    public Unit unit() {
        return unit;
    }
}
