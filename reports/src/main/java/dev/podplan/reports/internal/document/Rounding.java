package dev.podplan.reports.internal.document;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Rounds for reading, so that parts still add up and an estimate shows no more digits than it has. */
public final class Rounding {
    private Rounding() {}

    /** Rounds parts to a unit so that they sum to their rounded total: the largest remainders go up. */
    public static <K> Map<K, Double> parts(Map<K, Double> parts, double unit) {
        Map<K, Double> rounded = new LinkedHashMap<>();
        parts.forEach((key, value) -> rounded.put(key, Math.floor(value / unit)));
        long missing = Math.round(sum(parts) / unit) - Math.round(sum(rounded));
        parts.entrySet().stream()
                .sorted(Comparator.comparingDouble(part -> Math.floor(part.getValue() / unit) - part.getValue() / unit))
                .limit(Math.max(0, missing))
                .forEach(part -> rounded.merge(part.getKey(), 1.0, Double::sum));
        rounded.replaceAll((key, units) -> units * unit);
        return rounded;
    }

    /** Rounds the parts of an estimate to the third digit of their sum, leaving aside those below zero, and to whole units. */
    public static <K> Map<K, Double> estimates(Map<K, Double> parts) {
        double positive =
                parts.values().stream().mapToDouble(part -> Math.max(0, part)).sum();
        return parts(parts, Math.pow(10, Math.max(0, Math.floor(Math.log10(Math.max(1, positive))) - 2)));
    }

    private static double sum(Map<?, Double> parts) {
        return parts.values().stream().mapToDouble(Double::doubleValue).sum();
    }
}
