package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The {@code origins} block of plan.yaml. It keeps a default or an estimate that was written out from passing for the
 * user's own word, for as long as its value is unchanged.
 */
final class Origins {
    private final Map<String, Setting> kept = new HashMap<>();

    Origins(Section root) {
        Section block = root.section("origins");
        for (String key : block.keys()) {
            Section entry = block.section(key);
            kept.put(
                    key,
                    new Setting(
                            List.of(key),
                            entry.optional("value", Words.TEXT).orElse(""),
                            entry.optional("origin", Words.oneOf(Origin.class)).orElse(Origin.STATED),
                            entry.optional("as_of", Dates.DATE).orElse(null),
                            entry.optional("source", Words.TEXT).orElse("")));
        }
        root.forget("origins");
    }

    Optional<Setting> of(String key, String value) {
        return Optional.ofNullable(kept.get(key))
                .filter(setting -> setting.value().equals(value));
    }

    List<Setting> restore(List<Setting> settings) {
        return settings.stream()
                .map(setting -> of(setting.key(), setting.value())
                        .map(was ->
                                new Setting(setting.path(), setting.value(), was.origin(), was.asOf(), was.source()))
                        .orElse(setting))
                .toList();
    }
}
