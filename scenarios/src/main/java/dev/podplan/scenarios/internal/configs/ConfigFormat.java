package dev.podplan.scenarios.internal.configs;

/** One kind of configuration in JSON, YAML or TOML. */
interface ConfigFormat {
    boolean recognises(Config file);

    void read(Config file);
}
