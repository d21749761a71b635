package dev.podplan.scenarios.internal.input;

import java.util.List;
import java.util.Map;

/** A YAML or JSON value that remembers where it stood. Scalars stay text until a key says what they mean. */
public sealed interface Node {
    Location location();

    record Scalar(String text, Location location) implements Node {}

    /** {@code null}, or a key with nothing after it. */
    record Nothing(Location location) implements Node {}

    record Sequence(List<Node> items, Location location) implements Node {}

    record Mapping(Map<String, Node> entries, Location location) implements Node {}

    /** The same value, said to stand somewhere else. */
    default Node at(Location place) {
        if (this instanceof Scalar scalar) {
            return new Scalar(scalar.text(), place);
        }
        if (this instanceof Sequence sequence) {
            return new Sequence(sequence.items(), place);
        }
        return this instanceof Mapping mapping ? new Mapping(mapping.entries(), place) : new Nothing(place);
    }
}
