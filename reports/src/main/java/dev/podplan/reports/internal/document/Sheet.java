package dev.podplan.reports.internal.document;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** A table of raw values for CSV: numbers, booleans, text, or an {@code Optional} of one, which may leave its cell empty. */
public record Sheet(String name, List<String> columns, List<List<Object>> rows) {

    /** With a row for each item. */
    public static <T> Sheet of(String name, List<String> columns, Collection<T> items, Function<T, List<Object>> row) {
        return new Sheet(name, columns, items.stream().map(row).toList());
    }
}
