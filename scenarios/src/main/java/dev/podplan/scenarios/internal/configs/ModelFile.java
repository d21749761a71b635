package dev.podplan.scenarios.internal.configs;

import java.nio.file.Path;

/** A Hugging Face {@code config.json}. The scenario only points to it, by a path that holds wherever it is saved. */
final class ModelFile implements ConfigFormat {
    @Override
    public boolean recognises(Config file) {
        return file.has("model_type", "architectures") && !file.has("model_name_or_path");
    }

    @Override
    public void read(Config file) {
        file.say(
                Fact.MODEL,
                Path.of(file.root().location().source())
                        .toAbsolutePath()
                        .normalize()
                        .toString());
    }
}
