package dev.podplan.scenarios.internal.input;

import java.util.function.Function;
import java.util.function.Predicate;

/** Reads one value from text, or throws {@link BadValueException}. */
@FunctionalInterface
public interface Parser<T> {
    T parse(String text);

    /** The same for a value that stands alone: a bad one throws {@link BadInputException}, with its place and key. */
    default T parseAt(Location place, String key, String text) {
        try {
            return parse(text);
        } catch (BadValueException e) {
            throw new BadInputException(place, key, Words.quoted(text) + " " + e.getMessage());
        }
    }

    default boolean accepts(String text) {
        try {
            parse(text);
            return true;
        } catch (BadValueException e) {
            return false;
        }
    }

    default <U> Parser<U> map(Function<T, U> conversion) {
        return text -> conversion.apply(parse(text));
    }

    /** Also refuses values that fail the test. */
    default Parser<T> where(Predicate<T> test, String complaint) {
        return text -> {
            T value = parse(text);
            if (!test.test(value)) {
                throw new BadValueException(complaint);
            }
            return value;
        };
    }
}
