package dev.podplan.scenarios.internal.scenario;

import dev.podplan.engine.internal.units.Format;
import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes into a reservation where it is of use, so that it stays there when the scenario moves. */
final class PlaceMarks {
    private PlaceMarks() {}

    /** The keys that say where a reservation of this revision is of use. */
    static Map<String, Node> of(Revision then, Location place) {
        Map<String, Node> marks = new LinkedHashMap<>();
        mark(marks, "instance", Subject.INSTANCE.in(then), place);
        mark(marks, "region", Subject.REGION.in(then), place);
        mark(
                marks,
                "target",
                Subject.platforms(then)
                        .map(platform -> platform.platform().target())
                        .filter(target -> !target.isEmpty())
                        .collect(Collectors.toSet()),
                place);
        return marks;
    }

    /** Marks each offering or owned plan that is written out under the key. AWS's own files say where theirs are. */
    static void onInline(Rebinding site, String key) {
        List<Node> items = ScenarioTree.items(ScenarioTree.at(site.document(), key));
        if (items.stream().anyMatch(Node.Mapping.class::isInstance)) {
            Revision then = site.history().writtenIn(key);
            site.put(
                    key,
                    new Node.Sequence(
                            items.stream()
                                    .map(item -> item instanceof Node.Mapping offering ? marked(offering, then) : item)
                                    .toList(),
                            items.get(0).location()));
        }
    }

    private static Node marked(Node.Mapping offering, Revision then) {
        Map<String, Node> marks = of(then, offering.location());
        mark(
                marks,
                "kind",
                Subject.platforms(then)
                        .flatMap(platform -> platform.platform().reservations().keySet().stream())
                        .map(Format::word)
                        .collect(Collectors.toSet()),
                offering.location());
        // A zone names its region.
        if (ScenarioTree.values(offering).keySet().stream().anyMatch(key -> key.endsWith("zone"))) {
            marks.remove("region");
        }
        marks.keySet().removeIf(key -> ScenarioTree.child(offering, key) != null);
        Map<String, Node> keys = new LinkedHashMap<>(offering.entries());
        keys.putAll(marks);
        return new Node.Mapping(keys, offering.location());
    }

    /** Where the scenario lists several values, none is marked. */
    private static void mark(Map<String, Node> marks, String key, Set<String> values, Location place) {
        if (values.size() == 1) {
            marks.put(key, new Node.Scalar(values.iterator().next(), place));
        }
    }
}
