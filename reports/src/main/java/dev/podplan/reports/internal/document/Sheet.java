package dev.podplan.reports.internal.document;

import java.util.List;

/** A table of raw values for CSV: numbers, booleans, text, or an {@code Optional} of one, which may leave its cell empty. */
public record Sheet(String name, List<String> columns, List<List<Object>> rows) {}
