package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.evidence.Origin;
import dev.podplan.engine.internal.evidence.Setting;
import dev.podplan.scenarios.internal.input.Dates;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import dev.podplan.scenarios.internal.input.Problems;
import dev.podplan.scenarios.internal.input.Section;
import dev.podplan.scenarios.internal.input.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The {@code origins} block of plan.yaml: each value as it was planned, and where it came from. It keeps a default, an
 * estimate or the search's choice from passing for the user's own word, for as long as the value is unchanged.
 */
final class Origins {
    /** The key that names the release which wrote a plan.yaml. The first release wrote none. */
    static final String WRITTEN_BY = "written_by";

    private final NavigableMap<String, Setting> planned = new TreeMap<>();
    private final boolean ofFirstRelease;

    Origins(Node document, Problems problems) {
        Map<String, Node> own = new HashMap<>();
        Stream.of("origins", WRITTEN_BY)
                .forEach(key ->
                        Optional.ofNullable(ScenarioTree.at(document, key)).ifPresent(value -> own.put(key, value)));
        Section root = Section.root(new Node.Mapping(own, document.location()), problems);
        Section block = root.section("origins");
        for (String key : block.keys()) {
            Section entry = block.section(key);
            planned.put(
                    key,
                    new Setting(
                            List.of(key),
                            entry.optional("value", Words.TEXT).orElse(""),
                            entry.optional("origin", Words.oneOf(Origin.class)).orElse(Origin.STATED),
                            entry.optional("as_of", Dates.DATE).orElse(null),
                            entry.optional("source", Words.TEXT).orElse("")));
        }
        this.ofFirstRelease = root.optional(WRITTEN_BY, Words.TEXT).isEmpty() && !planned.isEmpty();
        root.rejectUnknownKeys();
    }

    /** Whether this is a plan.yaml of the first release, which lists only its defaults and estimates here. */
    boolean ofFirstRelease() {
        return ofFirstRelease;
    }

    boolean ofSavedPlan() {
        return !planned.isEmpty();
    }

    /** The scenario as it was planned, before any edit of the file. */
    Optional<Revision> asPlanned(Revision file) {
        NavigableMap<String, Node> values = new TreeMap<>(ofFirstRelease ? file.values() : Map.of());
        planned.forEach((key, setting) -> {
            Node inFile = file.values().get(key);
            values.put(
                    key,
                    inFile != null && file.text(key).equals(setting.value())
                            ? inFile
                            : new Node.Scalar(setting.value(), new Location("origins", 0)));
        });
        return ofSavedPlan() ? Optional.of(new Revision(values)) : Optional.empty();
    }

    /** Where the key's value in a revision came from. A block has the origin of its first value, if none was changed. */
    Origin of(String key, Revision revision) {
        List<Optional<Setting>> values = revision.under(key).keySet().stream()
                .map(each -> of(each, revision.text(each)))
                .toList();
        return values.isEmpty() || values.contains(Optional.<Setting>empty())
                ? Origin.STATED
                : values.get(0).orElseThrow().origin();
    }

    Optional<Setting> of(String key, String value) {
        return Optional.ofNullable(planned.get(key))
                .filter(setting -> setting.value().equals(value));
    }

    /** The list or range that the search chose the key's value from; empty where it was left open. */
    Optional<String> chosenFrom(String key) {
        return Optional.ofNullable(planned.get(key)).map(Setting::source).filter(text -> !text.isEmpty());
    }

    /** The settings as they were read, with the origins that they had when planned. */
    List<Setting> restore(List<Setting> settings) {
        return settings.stream()
                .map(setting -> of(setting.key(), setting.value())
                        .filter(was -> was.origin() != Origin.STATED)
                        .map(was ->
                                new Setting(setting.path(), setting.value(), was.origin(), was.asOf(), was.source()))
                        .orElse(setting))
                .toList();
    }
}
