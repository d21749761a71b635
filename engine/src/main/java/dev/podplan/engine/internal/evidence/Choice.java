package dev.podplan.engine.internal.evidence;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a scenario says about a decision: nothing, one or several values, or bounds. */
public sealed interface Choice<T> {
    record Open<T>() implements Choice<T> {}

    record OneOf<T>(List<T> values) implements Choice<T> {}

    record Between<T>(T low, T high) implements Choice<T> {}

    static <T> Choice<T> open() {
        return new Open<>();
    }

    static <T> Choice<T> of(T value) {
        return new OneOf<>(List.of(value));
    }

    default boolean isOpen() {
        return this instanceof Open;
    }

    default Optional<T> fixed() {
        return this instanceof OneOf<T> listed && listed.values().size() == 1
                ? Optional.of(listed.values().get(0))
                : Optional.empty();
    }

    /** The values to try: those listed, or those of the span within the bounds and the bounds themselves. */
    default List<T> within(List<T> span, Comparator<? super T> order) {
        if (this instanceof OneOf<T> listed) {
            return listed.values();
        }
        if (this instanceof Between<T> bounds) {
            return Stream.concat(span.stream(), Stream.of(bounds.low(), bounds.high()))
                    .filter(value -> allows(value, order))
                    .distinct()
                    .sorted(order)
                    .toList();
        }
        return span;
    }

    default boolean allows(T value, Comparator<? super T> order) {
        if (this instanceof Between<T> bounds) {
            return order.compare(value, bounds.low()) >= 0 && order.compare(value, bounds.high()) <= 0;
        }
        return !(this instanceof OneOf<T> listed) || listed.values().contains(value);
    }
}
