package dev.podplan.scenarios.internal.pricelist;

import java.util.Map;

/** A row's attributes by their JSON names. An absent one is empty text. */
@FunctionalInterface
interface Attributes {
    String get(String name);

    /** Whether none of the attributes that the row has contradicts these. */
    default boolean agrees(Map<String, String> expected) {
        return expected.entrySet().stream()
                .allMatch(entry ->
                        get(entry.getKey()).isEmpty() || get(entry.getKey()).equalsIgnoreCase(entry.getValue()));
    }
}
