package dev.podplan.scenarios.internal.bills;

import dev.podplan.engine.internal.billing.Charge;
import dev.podplan.engine.internal.evidence.Warning;
import dev.podplan.engine.internal.units.Format;
import dev.podplan.engine.internal.units.Period;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Counts each charge once, however many bills report it. Parts of one export are added up. Between exports, the one that
 * names usage types is believed first, and then the one that reaches furthest; the others supply what it lacks.
 */
final class Overlaps {
    /** AWS splits a large export into files such as {@code report-00001.csv.gz}. */
    private static final Pattern PART = Pattern.compile("(.*)-\\d{5}(\\.csv(?:\\.gz)?)");

    private record Export(List<ExportPart> parts, List<Charge> charges) {
        /** Whether it says only which service a charge is of. */
        boolean isCoarse() {
            return charges.stream().allMatch(charge -> charge.item().usageType().isEmpty());
        }

        Instant end() {
            return parts.stream()
                    .flatMap(part -> part.covered().stream())
                    .map(Period::until)
                    .max(Comparator.naturalOrder())
                    .orElse(Instant.MIN);
        }

        double usd() {
            return sum(charges);
        }
    }

    private Overlaps() {}

    /** What is dropped draws a warning. */
    static List<Charge> eachOnce(List<ExportPart> parts, List<Warning> warnings) {
        List<Export> exports = exports(parts).stream()
                .sorted(Comparator.comparing(Export::isCoarse)
                        .thenComparing(Comparator.comparing(Export::end)
                                .thenComparingDouble(Export::usd)
                                .reversed()))
                .toList();
        boolean byService = exports.stream().anyMatch(Export::isCoarse);
        Map<String, List<Charge>> taken = new LinkedHashMap<>();
        for (Export export : exports) {
            List<Charge> kept = new ArrayList<>();
            export.charges().stream()
                    .collect(Collectors.groupingBy(
                            charge -> List.of(
                                    subject(charge, byService), charge.from().truncatedTo(ChronoUnit.DAYS)),
                            LinkedHashMap::new,
                            Collectors.toList()))
                    .values()
                    .forEach(day ->
                            kept.addAll(rest(day, taken.getOrDefault(subject(day.get(0), byService), List.of()))));
            kept.forEach(charge -> taken.computeIfAbsent(subject(charge, byService), unused -> new ArrayList<>())
                    .add(charge));
            double repeated = export.usd() - sum(kept);
            if (Math.abs(repeated) >= 0.5) {
                warnings.add(new Warning(
                        "bills-overlap",
                        export.parts().get(0).file() + " repeats a period that is also billed elsewhere. Its "
                                + Format.dollars(repeated) + " for that period is not counted twice."));
            }
        }
        return taken.values().stream().flatMap(List::stream).toList();
    }

    private static List<Export> exports(List<ExportPart> parts) {
        List<Export> exports = new ArrayList<>();
        for (ExportPart part : parts) {
            Export export = exports.stream()
                    .filter(known -> known.parts().stream()
                            .allMatch(other -> areNamedAsParts(part, other) || part.complements(other)))
                    .findFirst()
                    .orElse(null);
            if (export == null) {
                export = new Export(new ArrayList<>(), new ArrayList<>());
                exports.add(export);
            }
            export.parts().add(part);
            export.charges().addAll(part.charges());
        }
        return exports;
    }

    private static boolean areNamedAsParts(ExportPart one, ExportPart other) {
        String first = one.file().source();
        String second = other.file().source();
        return !first.equals(second)
                && PART.matcher(first)
                        .replaceFirst("$1-#$2")
                        .equals(PART.matcher(second).replaceFirst("$1-#$2"));
    }

    /** What two bills must both name for a charge to be the same. They spell other services differently, so those are one. */
    private static String subject(Charge charge, boolean byService) {
        Charge.Item item = charge.item();
        if (item.kind() == Charge.Kind.TAX) {
            return "tax";
        }
        if (item.line().isEmpty() && (item.otherwise() == Charge.Omission.OTHER_SERVICE)) {
            return "others";
        }
        return byService || item.usageType().isEmpty() ? item.service() : item.usageType();
    }

    /**
     * What a day's or a month's charges add to those already taken. A month of $900, of which another bill has given the
     * first ten days as $300, adds $600.
     */
    private static List<Charge> rest(List<Charge> charges, List<Charge> taken) {
        Period period =
                charges.stream().map(Overlaps::period).reduce(Period::spanning).orElseThrow();
        List<Charge> same = taken.stream()
                .filter(other -> period.overlap(period(other)) > 0)
                .toList();
        if (same.isEmpty()) {
            return charges;
        }
        double reported =
                period.overlap(Period.union(same.stream().map(Overlaps::period).toList()));
        double share = 1 - sum(same) / sum(charges);
        return reported < period.seconds() && share > 1e-6 && share <= 1
                ? charges.stream().map(charge -> charge.times(share)).toList()
                : List.of();
    }

    private static Period period(Charge charge) {
        return new Period(charge.from(), charge.until());
    }

    private static double sum(List<Charge> charges) {
        return charges.stream().mapToDouble(Charge::usd).sum();
    }
}
