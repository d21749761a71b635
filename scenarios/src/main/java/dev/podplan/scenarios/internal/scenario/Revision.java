package dev.podplan.scenarios.internal.scenario;

import dev.podplan.scenarios.internal.input.Location;
import dev.podplan.scenarios.internal.input.Node;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;

/** A scenario's values as they stood at one time: in a saved plan, in the file, or after a group of changes. */
record Revision(NavigableMap<String, Node> values) {
    static Revision of(Node document) {
        return new Revision(ScenarioTree.values(document));
    }

    boolean has(String key) {
        return !under(key).isEmpty();
    }

    /** Empty where the key is absent. */
    String text(String key) {
        return ScenarioTree.text(values.get(key));
    }

    /** The items of a key that may list several, in lower case. */
    List<String> items(String key) {
        return Stream.of(text(key).toLowerCase(Locale.ROOT).split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** The key's own value, or all the values of its block. */
    Map<String, Node> under(String key) {
        // The slash is the character after the dot.
        return values.containsKey(key) ? Map.of(key, values.get(key)) : values.subMap(key + ".", key + "/");
    }

    /** A block as a document of its own. */
    Node block(String key, Location location) {
        Node block = new Node.Mapping(Map.of(), location);
        for (Map.Entry<String, Node> value : values.subMap(key + ".", key + "/").entrySet()) {
            block = ScenarioTree.put(block, value.getKey().substring(key.length() + 1), value.getValue());
        }
        return block;
    }

    /** The node counts that a key names outright; none where it leaves them open or gives a range. */
    List<Integer> fixedNodes(String key) {
        List<String> counts = items(key);
        return counts.stream().allMatch(count -> count.matches("[1-9]\\d{0,4}"))
                ? counts.stream().map(Integer::valueOf).toList()
                : List.of();
    }
}
